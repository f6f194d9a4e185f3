package dev.ambit.pgwire.protocol;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A client's message. SQL and values stay bytes, since bad text in them is an error of the statement, and not of the connection. */
@SuppressWarnings("ArrayRecordComponent") // Messages are neither compared nor shared.
public sealed interface Message {
    record Startup(int minorVersion, Map<String, String> parameters) implements Message {}

    record Cancel(long key) implements Message {}

    record Password(String text) implements Message {
        @Override
        public String toString() {
            return "a password";
        }
    }

    record Query(byte[] sql) implements Message {}

    /** {@code types} are oids, and 0 leaves one open. */
    record Parse(String name, byte[] sql, List<Integer> types) implements Message {}

    /** {@code bytes} is the message's size. */
    record Bind(
            String portal,
            String statement,
            List<Integer> formats,
            List<byte @Nullable []> values,
            List<Integer> resultFormats,
            int bytes)
            implements Message {}

    record Describe(boolean isPortal, String name) implements Message {}

    record Execute(String portal, int mostRows) implements Message {}

    record Close(boolean isPortal, String name) implements Message {}

    record Flush() implements Message {}

    record Sync() implements Message {}

    record FunctionCall() implements Message {}

    record Terminate() implements Message {}

    /** Throws {@link Fatal} unless the frame is exactly one message. */
    static Message parse(Frame frame) {
        return new MessageReader(frame).read();
    }

    /** Which of {@code count} values are binary, given no format, one for all, or one for each. */
    static IntPredicate formats(List<Integer> formats, int count) {
        if ((formats.size() > 1 && formats.size() != count) || !List.of(0, 1).containsAll(formats)) {
            throw new AmbitException(
                    SqlState.PROTOCOL_VIOLATION, "bind message has formats that do not fit " + count + " values");
        }
        return index -> !formats.isEmpty() && formats.get(formats.size() == 1 ? 0 : index) == 1;
    }
}
