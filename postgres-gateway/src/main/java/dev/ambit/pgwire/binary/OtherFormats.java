package dev.ambit.pgwire.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.ambit.postgres.system.Types;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The binary forms of addresses, bits, ranges and some extensions' types. Only results have them: a parameter must come as text. */
final class OtherFormats {
    private static final Map<String, String> SUBTYPES = Map.of(
            "int4range",
            "int4",
            "int8range",
            "int8",
            "numrange",
            "numeric",
            "daterange",
            "date",
            "tsrange",
            "timestamp",
            "tstzrange",
            "timestamptz");
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|NULL", Pattern.DOTALL);

    // A range's flags.
    private static final int EMPTY = 1;
    private static final int HAS_LOWER_BOUND = 2;
    private static final int HAS_UPPER_BOUND = 4;
    private static final int NO_LOWER_LIMIT = 8;
    private static final int NO_UPPER_LIMIT = 16;

    private OtherFormats() {}

    /** Null if the type has none here. */
    static @Nullable Function<String, byte[]> writer(String type) {
        String subtype = SUBTYPES.get(type);
        if (subtype != null) {
            return text -> range(text, BinaryFormat.of(Types.BUILT_IN.named(subtype)));
        }
        return switch (type) {
            case "inet", "cidr" -> text -> address(text, type.equals("cidr"));
            case "macaddr", "macaddr8" -> HexFormat.ofDelimiter(":")::parseHex;
            case "bit", "varbit" -> OtherFormats::bits;
            case "ltree", "lquery", "ltxtquery", "jsonpath" -> text -> ("\1" + text).getBytes(UTF_8);
            case "int2vector", "oidvector" ->
                text -> BinaryFormat.of(Types.BUILT_IN.named("_" + type.replace("vector", "")))
                        .toBinary("[0:0]={" + text.replace(' ', ',') + "}");
            case "hstore" -> OtherFormats::pairs;
            case "vector" -> OtherFormats::vector;
            default -> null;
        };
    }

    private static byte[] address(String text, boolean isNetwork) {
        List<String> parts = Splitter.on('/').splitToList(text);
        boolean isOld = !text.contains(":");
        byte[] address = InetAddresses.forString(parts.get(0)).getAddress();
        if (!isOld && address.length == Integer.BYTES) {
            // Java has taken ::ffff:1.2.3.4 for 1.2.3.4.
            address = Bytes.concat(new byte[10], new byte[] {-1, -1}, address);
        }
        int prefix = parts.size() > 1 ? Integer.parseInt(parts.get(1)) : address.length * Byte.SIZE;
        return Bytes.concat(
                new byte[] {(byte) (isOld ? 2 : 3), (byte) prefix, (byte) (isNetwork ? 1 : 0), (byte) address.length},
                address);
    }

    private static byte[] bits(String text) {
        byte[] packed = new byte[(text.length() + Byte.SIZE - 1) / Byte.SIZE];
        for (int i = 0; i < text.length(); i++) {
            packed[i / Byte.SIZE] |= (byte) (text.charAt(i) == '1' ? 0x80 >> (i % Byte.SIZE) : 0);
        }
        return Bytes.concat(Ints.toByteArray(text.length()), packed);
    }

    private static byte[] range(String text, BinaryFormat subtype) {
        if (text.equals("empty")) {
            return new byte[] {EMPTY};
        }
        List<String> bounds =
                Splitter.on(',').trimResults(CharMatcher.is('"')).splitToList(text.substring(1, text.length() - 1));
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.writeByte((text.startsWith("[") ? HAS_LOWER_BOUND : 0)
                | (text.endsWith("]") ? HAS_UPPER_BOUND : 0)
                | (bounds.get(0).isEmpty() ? NO_LOWER_LIMIT : 0)
                | (bounds.get(1).isEmpty() ? NO_UPPER_LIMIT : 0));
        bounds.stream().filter(bound -> !bound.isEmpty()).forEach(bound -> writeSized(subtype.toBinary(bound), out));
        return out.toByteArray();
    }

    private static byte[] pairs(String text) {
        List<MatchResult> parts = QUOTED.matcher(text).results().toList();
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.writeInt(parts.size() / 2);
        for (MatchResult part : parts) {
            if (part.group(1) == null) {
                out.writeInt(-1);
            } else {
                writeSized(part.group(1).replaceAll("(?s)\\\\(.)", "$1").getBytes(UTF_8), out);
            }
        }
        return out.toByteArray();
    }

    private static byte[] vector(String text) {
        List<String> numbers = Splitter.on(',').splitToList(text.substring(1, text.length() - 1));
        ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + numbers.size() * Float.BYTES)
                .putShort((short) numbers.size())
                .putShort((short) 0);
        numbers.forEach(number -> out.putFloat(Float.parseFloat(number)));
        return out.array();
    }

    private static void writeSized(byte[] value, ByteArrayDataOutput out) {
        out.writeInt(value.length);
        out.write(value);
    }
}
