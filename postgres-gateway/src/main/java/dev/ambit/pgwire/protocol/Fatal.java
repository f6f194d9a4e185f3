package dev.ambit.pgwire.protocol;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;

/** Ends one connection, with an error for its client. */
public final class Fatal extends RuntimeException {
    private final AmbitException reason;

    public Fatal(AmbitException reason) {
        super(reason);
        this.reason = reason;
    }

    public static Fatal violation(String cause) {
        return new Fatal(new AmbitException(SqlState.PROTOCOL_VIOLATION, cause));
    }

    public AmbitException reason() {
        return reason;
    }
}
