package dev.ambit.pgwire.binary;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.Wire;
import dev.ambit.postgres.system.Type;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.util.ByteConverter;

/** One type's binary form. {@code write} takes PostgreSQL's own text, and {@code read} gives text that PostgreSQL accepts. */
public record BinaryFormat(Function<String, byte[]> write, Function<ByteBuffer, String> read) {
    private static final HexFormat HEX = HexFormat.of();
    private static final BinaryFormat TEXT =
            new BinaryFormat(text -> text.getBytes(UTF_8), in -> Wire.text(Wire.rest(in)));
    private static final Pattern COORDINATE = Pattern.compile("[^(),]+");

    /** A sign that marks no number, with the scale that PostgreSQL sends beside it. */
    private static final Map<String, Long> NOT_NUMBERS =
            Map.of("NaN", 0xC000_0000L, "Infinity", 0xD000_0020L, "-Infinity", 0xF000_0020L);

    /** Throws for a type whose binary form Ambit does not have. */
    public static BinaryFormat of(Type type) {
        Type element = type.element();
        if (element != null && !element.name().equals("box")) {
            return new ArrayFormat(element.oid(), of(element)).format();
        }
        return switch (type.isEnum() ? "text" : type.name()) {
            case "text", "varchar", "bpchar", "name", "json", "xml", "citext", "unknown" -> TEXT;
            case "char" ->
                new BinaryFormat(
                        text -> new byte[] {(byte) (text.isEmpty() ? 0 : text.charAt(0))},
                        in -> Character.toString(in.get()).replace("\0", ""));
            case "jsonb" ->
                new BinaryFormat(text -> ("\1" + text).getBytes(UTF_8), in -> TEXT.read.apply(in.position(1)));
            case "bool" ->
                new BinaryFormat(
                        text -> new byte[] {(byte) (text.equals("t") ? 1 : 0)}, in -> in.get() == 0 ? "f" : "t");
            case "int2" ->
                new BinaryFormat(
                        text -> Shorts.toByteArray(Short.parseShort(text)), in -> Short.toString(in.getShort()));
            case "int4" ->
                new BinaryFormat(text -> Ints.toByteArray(Integer.parseInt(text)), in -> Integer.toString(in.getInt()));
            case "int8" ->
                new BinaryFormat(text -> Longs.toByteArray(Long.parseLong(text)), in -> Long.toString(in.getLong()));
            case "oid", "xid" ->
                new BinaryFormat(
                        text -> Ints.toByteArray(Integer.parseUnsignedInt(text)),
                        in -> Integer.toUnsignedString(in.getInt()));
            case "float4" ->
                new BinaryFormat(
                        text -> Ints.toByteArray(Float.floatToIntBits(Float.parseFloat(text))),
                        in -> Float.toString(in.getFloat()));
            case "float8" -> doubles("%s", 1);
            case "point" -> doubles("(%s,%s)", 2);
            case "box" -> doubles("(%s,%s),(%s,%s)", 4);
            case "numeric" ->
                new BinaryFormat(
                        BinaryFormat::writeNumeric,
                        in -> ByteConverter.numeric(Wire.rest(in)).toString());
            case "bytea" ->
                new BinaryFormat(
                        text -> HEX.parseHex(text, 2, text.length()), in -> "\\x" + HEX.formatHex(Wire.rest(in)));
            case "uuid" ->
                new BinaryFormat(
                        text -> HEX.parseHex(text.replace("-", "")),
                        in -> new UUID(in.getLong(), in.getLong()).toString());
            case "date" -> TimeFormats.DATE;
            case "time" -> TimeFormats.TIME;
            case "timetz" -> TimeFormats.TIME_WITH_ZONE;
            case "timestamp" -> TimeFormats.timestamp("");
            case "timestamptz" -> TimeFormats.timestamp("+00");
            case "interval" -> TimeFormats.INTERVAL;
            default -> {
                Function<String, byte[]> write = OtherFormats.writer(type.name());
                if (write == null) {
                    throw unsupported(type);
                }
                yield new BinaryFormat(write, in -> {
                    throw unsupported(type);
                });
            }
        };
    }

    private static AmbitException unsupported(Type type) {
        return new AmbitException(
                        SqlState.UNSUPPORTED, "the binary format of the type " + type.name() + " is not supported")
                .withHint("Use the text format, or cast the value to text.");
    }

    /** Reads a client's value, which must be exactly one of this type. */
    public String toText(byte[] value) {
        ByteBuffer in = ByteBuffer.wrap(value);
        try {
            String text = read.apply(in);
            checkArgument(!in.hasRemaining());
            return text;
        } catch (BufferUnderflowException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | ArithmeticException
                | DateTimeException e) {
            throw new AmbitException("22P03", "incorrect binary data format in a bind parameter");
        }
    }

    public byte[] toBinary(String text) {
        try {
            return write.apply(text);
        } catch (IllegalArgumentException e) {
            throw new AmbitException(
                            SqlState.UNSUPPORTED,
                            "the source writes a value in a style that cannot be sent in the binary format")
                    .withHint(
                            "Use the text format, or leave the source's IntervalStyle and bytea_output at their defaults.");
        }
    }

    private static BinaryFormat doubles(String pattern, int count) {
        return new BinaryFormat(
                text -> {
                    ByteBuffer out = ByteBuffer.allocate(count * Double.BYTES);
                    COORDINATE
                            .matcher(text)
                            .results()
                            .forEach(number -> out.putDouble(Double.parseDouble(number.group())));
                    return out.array();
                },
                in -> pattern.formatted(
                        Stream.generate(in::getDouble).limit(count).toArray()));
    }

    private static byte[] writeNumeric(String text) {
        Long special = NOT_NUMBERS.get(text);
        if (special != null) {
            return Longs.toByteArray(special);
        }
        BigDecimal number = new BigDecimal(text);
        // The driver gives zero another weight than PostgreSQL does.
        return number.signum() == 0 ? Longs.toByteArray(number.scale()) : ByteConverter.numeric(number);
    }
}
