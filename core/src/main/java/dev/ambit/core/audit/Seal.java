package dev.ambit.core.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The fields at the end of a line that tie it to the line before. {@code hash} covers every byte before it, {@code prev} included:
 *
 * <pre>{"version":1,"event":"end",...,"seq":8,"prev":"9f86...","hash":"60303..."}</pre>
 *
 * @param opensFile whether the line was written into an empty file, so that the one before it is in a file that was rotated away
 * @param length how many bytes the hash covers
 */
record Seal(Link link, String prev, boolean opensFile, int length) {
    /** No seal is longer. */
    static final int MOST_BYTES = 200;

    private static final Pattern FORM = Pattern.compile(
            ",\"seq\":(\\d{1,18})(,\"opensFile\":true)?,\"prev\":\"([0-9a-f]{64}|)\"(,\"hash\":\"([0-9a-f]{64})\"})$");

    /** A line with its newline, and its place. */
    @SuppressWarnings("ArrayRecordComponent") // It is only written out, and never compared.
    record Sealed(byte[] line, Link link) {}

    /** SHA-256, or HMAC-SHA-256 unless the key is empty. */
    static HashFunction hashing(String key) {
        return key.isEmpty() ? Hashing.sha256() : Hashing.hmacSha256(key.getBytes(UTF_8));
    }

    /** {@code record} is a JSON object. */
    static Sealed put(byte[] record, Link previous, boolean opensFile, HashFunction hashing) {
        long seq = previous.seq() + 1;
        byte[] place = (",\"seq\":" + seq + (opensFile ? ",\"opensFile\":true" : "") + ",\"prev\":\"" + previous.hash()
                        + '"')
                .getBytes(UTF_8);
        int open = record.length - 1;
        String hash = hashing.newHasher()
                .putBytes(record, 0, open)
                .putBytes(place)
                .hash()
                .toString();
        byte[] end = (",\"hash\":\"" + hash + "\"}\n").getBytes(UTF_8);
        byte[] line = ByteBuffer.allocate(open + place.length + end.length)
                .put(record, 0, open)
                .put(place)
                .put(end)
                .array();
        return new Sealed(line, new Link(seq, hash));
    }

    /** Empty if the line has no seal. It has no newline, and one character for each of its bytes. */
    static Optional<Seal> of(String line) {
        Matcher seal = FORM.matcher(line).region(Math.max(0, line.length() - MOST_BYTES), line.length());
        return seal.find()
                ? Optional.of(new Seal(
                        new Link(Long.parseLong(seal.group(1)), seal.group(5)),
                        seal.group(3),
                        seal.group(2) != null,
                        seal.start(4)))
                : Optional.empty();
    }

    boolean fits(String line, HashFunction hashing) {
        return hashing.hashBytes(line.getBytes(ISO_8859_1), 0, length)
                .toString()
                .equals(link.hash());
    }
}
