package dev.ambit.postgres.system;

import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.Allowlist;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables and functions that describe a caller's tables to them. One instance serves one query. */
public interface SystemCatalog {
    /** For the model's own SQL, which has none. */
    SystemCatalog NONE = new SystemCatalog() {};

    /** The SQL of an expression that stands for a call. In it the arguments are {@code a} to {@code d}, and the map is {@code map}. */
    record Macro(String sql, @Nullable SuppliedMap map) {
        public Macro(String sql) {
            this(sql, null);
        }
    }

    /** It counts only where there is no table or view of its name. */
    default @Nullable SuppliedTable table(String schema, String name) {
        return null;
    }

    /**
     * What stands for a call that this catalog answers by itself; else null. A cast to {@code regclass} calls "regclass
     * in", and its name comes from "regclass out".
     *
     * @param constants for each argument, its text if it is a string literal
     */
    default @Nullable Macro macro(String name, List<@Nullable String> constants) {
        return null;
    }

    /** A column that one of its tables has although no {@code *} shows it; else null. */
    default @Nullable Macro column(String table, String name) {
        return null;
    }

    /** The rows that a function without arguments gives; else null. */
    default @Nullable SuppliedTable tableBehind(String function) {
        return null;
    }

    /** A type that only queries of the catalog need; else null. */
    default @Nullable SourceType type(String schema, String name) {
        return null;
    }

    /** The allowlist with the functions that only queries of the catalog need. */
    default Allowlist extend(Allowlist allowlist) {
        return allowlist;
    }

    /** The allowlist for the SQL of its own macros. */
    default Allowlist extendForMacros(Allowlist allowlist) {
        return allowlist;
    }

    /** Whether a table of the model's schema needs no qualifier. */
    default boolean searchesSchema() {
        return true;
    }

    /** The name that may stand before a table's schema, if any. */
    default @Nullable String database() {
        return null;
    }
}
