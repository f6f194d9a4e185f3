package dev.ambit.postgres.allow;

import dev.ambit.postgres.grammar.Quoting;
import java.util.List;

/**
 * A function that a query may call.
 *
 * @param columns the names of a set-returning function's output columns, if they have any
 */
public record AllowedFunction(String schema, String name, Kind kind, List<String> columns) {
    /** How a function is called, and how it behaves. */
    public enum Kind {
        SCALAR,
        VOLATILE,
        AGGREGATE,
        WINDOW,
        SET_RETURNING
    }

    public boolean isBuiltIn() {
        return schema.equals(Allowlist.BUILT_IN);
    }

    /** Its name in the SQL that is sent. The pinned search path leads a bare name to PostgreSQL's own function. */
    public String sql() {
        return (isBuiltIn() ? "" : Quoting.identifier(schema) + ".") + Quoting.identifierIfNeeded(name);
    }
}
