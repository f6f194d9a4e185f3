package dev.ambit.pgwire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.ambit.pgwire.binary.BinaryFormat;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.pgwire.session.CopyFormat;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Sends a result as {@code COPY} does, with one row to a message. */
final class CopyOut {
    /** The signature, no flags, and no further header. */
    private static final byte[] BINARY_START = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

    private static final String CONTROLS = "\b\f\n\r\t\013";
    private static final String CONTROL_LETTERS = "bfnrtv";
    private static final byte[] END_MARKER = {'\\', '.'};

    private final CopyFormat format;
    private final PortalRows rows;
    private final Replies replies;
    private final byte[] nullText;
    private final List<String> labels;

    CopyOut(CopyFormat format, PortalRows rows, Replies replies) {
        this.format = format;
        this.rows = rows;
        this.replies = replies;
        this.nullText = format.nullText().getBytes(UTF_8);
        this.labels = rows.columns().stream().map(FieldDescription::label).toList();
    }

    /** Gives the number of rows. */
    long send() {
        long count = format.style() == CopyFormat.Style.BINARY ? sendBinary() : sendLines();
        replies.send(Replies.Signal.COPY_DONE);
        return count;
    }

    private long sendBinary() {
        List<BinaryFormat> formats = rows.columns().stream()
                .map(column -> BinaryFormat.of(column.type()))
                .toList();
        replies.copyBegins(true, labels.size());
        long count = 0;
        // Some clients expect the start in one message with the first row.
        for (boolean more = true; more; count += more ? 1 : 0) {
            more = rows.next();
            ByteArrayDataOutput out = ByteStreams.newDataOutput();
            out.write(BINARY_START, 0, count == 0 ? BINARY_START.length : 0);
            out.writeShort(more ? labels.size() : -1);
            for (int i = 0; more && i < labels.size(); i++) {
                byte[] text = rows.text(i);
                byte[] value = text == null ? new byte[0] : formats.get(i).toBinary(new String(text, UTF_8));
                out.writeInt(text == null ? -1 : value.length);
                out.write(value);
            }
            replies.copyData(out.toByteArray());
        }
        return count;
    }

    private long sendLines() {
        List<Boolean> quotes = format.quotes(labels);
        replies.copyBegins(false, labels.size());
        if (format.hasHeader()) {
            sendLine(column -> labels.get(column).getBytes(UTF_8), column -> false);
        }
        long count = 0;
        for (; rows.next(); count++) {
            sendLine(rows::text, quotes::get);
        }
        return count;
    }

    private void sendLine(IntFunction<byte @Nullable []> cells, IntPredicate isAlwaysQuoted) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int i = 0; i < labels.size(); i++) {
            if (i > 0) {
                line.write(format.delimiter());
            }
            byte[] value = cells.apply(i);
            if (value == null) {
                line.writeBytes(nullText);
            } else if (format.style() == CopyFormat.Style.TEXT) {
                writeEscaped(value, line);
            } else if (isAlwaysQuoted.test(i) || needsQuotes(value)) {
                writeQuoted(value, line);
            } else {
                line.writeBytes(value);
            }
        }
        line.write('\n');
        replies.copyData(line.toByteArray());
    }

    private void writeEscaped(byte[] value, ByteArrayOutputStream line) {
        for (byte each : value) {
            int control = each < ' ' ? CONTROLS.indexOf(each) : -1;
            if (control >= 0 || each == '\\' || each == format.delimiter()) {
                line.write('\\');
            }
            line.write(control >= 0 ? CONTROL_LETTERS.charAt(control) : each);
        }
    }

    private boolean needsQuotes(byte[] value) {
        for (byte each : value) {
            if (each == format.delimiter() || each == format.quote() || each == '\n' || each == '\r') {
                return true;
            }
        }
        return Arrays.equals(value, nullText) || (labels.size() == 1 && Arrays.equals(value, END_MARKER));
    }

    private void writeQuoted(byte[] value, ByteArrayOutputStream line) {
        line.write(format.quote());
        for (byte each : value) {
            if (each == format.quote() || each == format.escape()) {
                line.write(format.escape());
            }
            line.write(each);
        }
        line.write(format.quote());
    }
}
