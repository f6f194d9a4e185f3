package dev.ambit.pgwire.binary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import dev.ambit.pgwire.protocol.Wire;
import dev.ambit.postgres.grammar.Quoting;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An array: its dimensions, each with a length and a lower bound, and then its elements in row order. */
record ArrayFormat(int elementOid, BinaryFormat element) {
    private static final int MOST_DIMENSIONS = 6;
    private static final Pattern BOUNDS = Pattern.compile("\\G\\[(-?[0-9]+):-?[0-9]+]");
    private static final Pattern PART =
            Pattern.compile("[{}]|\"((?:[^\"\\\\]++|\\\\.)*+)\"|[^,{}\"]++", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    BinaryFormat format() {
        return new BinaryFormat(this::write, this::read);
    }

    private byte[] write(String text) {
        int[] lengths = new int[MOST_DIMENSIONS + 1];
        int depth = 0;
        int dimensions = 0;
        boolean hasNull = false;
        ByteArrayDataOutput elements = ByteStreams.newDataOutput();
        for (Matcher part = PART.matcher(text).region(text.indexOf('{'), text.length()); part.find(); ) {
            if (part.group().equals("}")) {
                depth--;
                continue;
            }
            // Every row of a dimension is as long as its last.
            lengths[depth]++;
            if (part.group().equals("{")) {
                lengths[++depth] = 0;
            } else if (part.group().equals("NULL")) {
                dimensions = depth;
                hasNull = true;
                elements.writeInt(-1);
            } else {
                dimensions = depth;
                byte[] value = element.write()
                        .apply(
                                part.group(1) == null
                                        ? part.group()
                                        : ESCAPE.matcher(part.group(1)).replaceAll("$1"));
                elements.writeInt(value.length);
                elements.write(value);
            }
        }
        ByteBuffer header = ByteBuffer.allocate((3 + 2 * dimensions) * Integer.BYTES)
                .putInt(dimensions)
                .putInt(hasNull ? 1 : 0)
                .putInt(elementOid);
        Matcher bounds = BOUNDS.matcher(text);
        for (int dimension = 1; dimension <= dimensions; dimension++) {
            header.putInt(lengths[dimension]).putInt(bounds.find() ? Integer.parseInt(bounds.group(1)) : 1);
        }
        return Bytes.concat(header.array(), elements.toByteArray());
    }

    private String read(ByteBuffer in) {
        int dimensions = in.getInt();
        in.getInt();
        checkArgument(in.getInt() == elementOid && dimensions >= 0 && dimensions <= MOST_DIMENSIONS);
        List<Integer> lengths = new ArrayList<>();
        StringBuilder bounds = new StringBuilder();
        while (lengths.size() < dimensions) {
            int length = in.getInt();
            long lower = in.getInt();
            checkArgument(length >= 0);
            lengths.add(length);
            bounds.append('[')
                    .append(lower)
                    .append(':')
                    .append(lower + length - 1)
                    .append(']');
        }
        return lengths.isEmpty() || lengths.contains(0) ? "{}" : bounds + "=" + readRows(in, lengths);
    }

    private String readRows(ByteBuffer in, List<Integer> lengths) {
        List<@Nullable String> items = new ArrayList<>();
        while (items.size() < lengths.get(0)) {
            items.add(lengths.size() > 1 ? readRows(in, lengths.subList(1, lengths.size())) : readElement(in));
        }
        return lengths.size() > 1 ? "{" + String.join(",", items) + "}" : Quoting.array(items);
    }

    private @Nullable String readElement(ByteBuffer in) {
        byte[] value = Wire.value(in);
        return value == null ? null : element.toText(value);
    }
}
