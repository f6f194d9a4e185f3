package dev.ambit.pgwire.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.error.AmbitException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Reads what messages and binary values are both made of. */
public final class Wire {
    private Wire() {}

    /** Bytes after their count, where -1 stands for NULL. The count is checked before any memory is taken. */
    public static byte @Nullable [] value(ByteBuffer in) {
        int length = in.getInt();
        if (length < -1 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        return length == -1 ? null : take(in, length);
    }

    public static byte[] rest(ByteBuffer in) {
        return take(in, in.remaining());
    }

    public static String text(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new AmbitException("22021", "invalid byte sequence for encoding \"UTF8\"");
        }
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
