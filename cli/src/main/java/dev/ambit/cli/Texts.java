package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;

/** Reads what users type or save. */
final class Texts {
    /** Far above any model's {@code maxSqlLength}; it only keeps a wrong file from filling the memory. */
    static final int MOST_BYTES = 32 << 20;

    private Texts() {}

    static String read(Path file) throws IOException {
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return read(bytes, file.toString(), MOST_BYTES);
        }
    }

    static String read(InputStream source, String name, int mostBytes) throws IOException {
        byte[] bytes = source.readNBytes(mostBytes + 1);
        if (bytes.length > mostBytes) {
            throw new AmbitException(SqlState.SIZE_LIMIT, name + " is too long: the limit is " + mostBytes + " bytes");
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new AmbitException("22021", name + " is not UTF-8 text", e).withHint("Save it as UTF-8.");
        }
    }
}
