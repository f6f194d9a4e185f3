package dev.ambit.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A refusal or a failure: a SQLSTATE, a message and, where there is one, a position and a hint to act on. */
public final class AmbitException extends RuntimeException {
    private final String sqlState;
    private final String reason;
    private final transient @Nullable Position position;
    private final @Nullable String hint;

    public AmbitException(String sqlState, String reason) {
        this(sqlState, reason, null, null, null);
    }

    public AmbitException(String sqlState, String reason, @Nullable Throwable cause) {
        this(sqlState, reason, null, null, cause);
    }

    private AmbitException(
            String sqlState,
            String reason,
            @Nullable Position position,
            @Nullable String hint,
            @Nullable Throwable cause) {
        super(
                reason + (position == null ? "" : " (" + position + ")") + (hint == null ? "" : "\nHint: " + hint),
                cause);
        this.sqlState = sqlState;
        this.reason = reason;
        this.position = position;
        this.hint = hint;
    }

    /** The same error at a place in the SQL. */
    public AmbitException at(@Nullable Position where) {
        return new AmbitException(sqlState, reason, where, hint, getCause());
    }

    /** The same error with advice on what to do. */
    public AmbitException withHint(@Nullable String advice) {
        return new AmbitException(sqlState, reason, position, advice, getCause());
    }

    public String sqlState() {
        return sqlState;
    }

    /** The message alone; {@link #getMessage()} adds the position and the hint. */
    public String reason() {
        return reason;
    }

    public Optional<Position> position() {
        return Optional.ofNullable(position);
    }

    public Optional<String> hint() {
        return Optional.ofNullable(hint);
    }
}
