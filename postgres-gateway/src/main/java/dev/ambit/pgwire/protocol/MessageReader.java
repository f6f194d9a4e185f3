package dev.ambit.pgwire.protocol;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one frame. */
final class MessageReader {
    private static final int CANCEL = 80_877_102;
    private static final int MAJOR_VERSION = 3;

    private final char type;
    private final ByteBuffer in;

    MessageReader(Frame frame) {
        this.type = frame.type();
        this.in = ByteBuffer.wrap(frame.body());
    }

    Message read() {
        try {
            Message message = fields();
            if (in.hasRemaining() && !(message instanceof Message.FunctionCall)) {
                throw Fatal.violation("a message is longer than its fields");
            }
            return message;
        } catch (BufferUnderflowException e) {
            throw Fatal.violation("a message ends before its fields do");
        }
    }

    private Message fields() {
        return switch (type) {
            case Frame.FIRST -> first();
            case 'p' -> new Message.Password(string());
            case 'Q' -> new Message.Query(terminated());
            case 'P' -> new Message.Parse(string(), terminated(), list(in::getInt));
            case 'B' ->
                new Message.Bind(
                        string(),
                        string(),
                        list(this::int16),
                        list(() -> Wire.value(in)),
                        list(this::int16),
                        in.limit());
            case 'D' -> new Message.Describe(isPortal(), string());
            case 'E' -> new Message.Execute(string(), in.getInt());
            case 'C' -> new Message.Close(isPortal(), string());
            case 'H' -> new Message.Flush();
            case 'S' -> new Message.Sync();
            case 'F' -> new Message.FunctionCall();
            case 'X' -> new Message.Terminate();
            default -> throw Fatal.violation("a message has the unexpected type " + (int) type);
        };
    }

    private Message first() {
        int code = in.getInt();
        if (code == CANCEL) {
            return new Message.Cancel(in.getLong());
        } else if (code >>> 16 != MAJOR_VERSION) {
            throw new Fatal(
                    new AmbitException(SqlState.UNSUPPORTED, "this port speaks version 3 of PostgreSQL's protocol"));
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String name = string(); !name.isEmpty(); name = string()) {
            parameters.put(name, string());
        }
        return new Message.Startup(code & 0xFFFF, parameters);
    }

    private boolean isPortal() {
        byte kind = in.get();
        if (kind != 'P' && kind != 'S') {
            throw Fatal.violation("a message names neither a statement nor a portal");
        }
        return kind == 'P';
    }

    private <T extends @Nullable Object> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = int16(); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }

    private int int16() {
        return Short.toUnsignedInt(in.getShort());
    }

    private String string() {
        return Wire.text(terminated());
    }

    private byte[] terminated() {
        int start = in.position();
        byte last;
        do {
            last = in.get();
        } while (last != 0);
        return Arrays.copyOfRange(in.array(), start, in.position() - 1);
    }
}
