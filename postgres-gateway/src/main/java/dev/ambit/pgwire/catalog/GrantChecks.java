package dev.ambit.pgwire.catalog;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.SystemCatalog.Macro;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code has_table_privilege} and its kin. The caller may read whatever they see, and may grant nothing. */
record GrantChecks(ClientCatalog catalog, Lookups lookups) {
    /** Null if there is no such function. A first argument more names the role. */
    @Nullable
    Macro test(String name, List<@Nullable String> constants) {
        boolean isOfColumn = name.equals("has_column_privilege");
        int own = isOfColumn ? 3 : 2;
        if (constants.size() == own + 1) {
            return new Macro("(a::text IN ('" + Inventory.ROLE + "', "
                    + Quoting.string(catalog.client().user()) + ") AND " + name
                    + (isOfColumn ? "(b, c, d))" : "(b, c))"));
        } else if (constants.size() != own) {
            return null;
        }
        return switch (name) {
            case "has_table_privilege", "has_any_column_privilege" ->
                new Macro("CASE WHEN pg_table_is_visible(" + object("regclass", constants.get(0))
                        + ") IS NOT NULL THEN " + asks("b", "select") + " END");
            case "has_column_privilege" ->
                new Macro(
                        "CASE WHEN map ->> (" + object("regclass", constants.get(0))
                                + "::oid::text || ' ' || b) IS NOT NULL THEN " + asks("c", "select") + " END",
                        lookups.columns());
            case "has_schema_privilege" ->
                new Macro("(" + object("regnamespace", constants.get(0)) + " IS NOT NULL AND " + asks("b", "usage")
                        + ")");
            case "has_database_privilege" -> new Macro(asks("b", "connect"));
            case "has_type_privilege", "has_language_privilege" -> new Macro(asks("b", "usage"));
            case "pg_has_role" ->
                new Macro("(a::regrole = " + Inventory.ROLE + " AND " + asks("b", "(usage|member|set)") + ")");
            case "has_function_privilege",
                    "has_sequence_privilege",
                    "has_tablespace_privilege",
                    "has_server_privilege",
                    "has_foreign_data_wrapper_privilege",
                    "has_parameter_privilege" -> new Macro("false");
            default -> null;
        };
    }

    /** A name that is spelled out is looked up at once, so that an unknown one gets PostgreSQL's error. */
    private static String object(String type, @Nullable String constant) {
        return (constant == null ? "a" : Quoting.string(constant)) + "::" + type;
    }

    /** Whether an argument's list has the privilege, without {@code WITH GRANT OPTION}. */
    private static String asks(String argument, String privilege) {
        return "(" + argument + " ~* '(^|,) *" + privilege + " *(,|$)')";
    }
}
