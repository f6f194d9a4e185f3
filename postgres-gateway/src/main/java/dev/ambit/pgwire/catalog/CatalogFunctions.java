package dev.ambit.pgwire.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.BuiltInRows;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.SystemCatalog.Macro;
import dev.ambit.sql.TextTable;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions of {@code pg_catalog} that clients call, each as an expression over its arguments {@code a} to {@code d}. */
record CatalogFunctions(ClientCatalog catalog, Lookups lookups) {
    /** Those that need nothing but their arguments, by name and number of arguments. */
    private static final Map<String, String> PLAIN = readPlain();

    private static final String STARTED = Instant.ofEpochMilli(
                    ManagementFactory.getRuntimeMXBean().getStartTime())
            .toString();
    private static final String BY_OID = "(map ->> a::oid::text)";
    private static final String BY_OID_ALONE = "(map ->> (a::oid::text || ' 0'))";
    private static final String BY_OID_AND_NUMBER = "(map ->> (a::oid::text || ' ' || b))";
    private static final String BY_NAME =
            "(map ->> CASE strpos(a::text, '\"') WHEN 0 THEN lower(a::text COLLATE \"C\") ELSE a::text END)";
    private static final String IS_BUILT_IN = "a::oid < " + BuiltInRows.FIRST_OTHER_OID;

    /**
     * A call goes by its name and its number of arguments. See {@link SystemCatalog#macro}.
     *
     * <p>{@code constants} has the text of each argument that is a string literal. Null if there is no such function.
     */
    @Nullable
    Macro expand(String name, List<@Nullable String> constants) {
        String signature = name + "/" + constants.size();
        if (name.matches("reg[a-z]+ in")) {
            return require(typeOf(name), constants.get(0));
        } else if (name.matches("reg[a-z]+ out")) {
            return new Macro("coalesce(map ->> a::text, a::text)", lookups.names(typeOf(name)));
        } else if (name.endsWith("[] in")) {
            return new Macro("a");
        } else if (name.endsWith("[] out")) {
            return new Macro("CASE WHEN a IS NOT NULL THEN ARRAY(SELECT o::" + name.replace("[] out", "")
                    + "::text FROM unnest(a) o) END");
        } else if (name.matches("has_[a-z_]+_privilege|pg_has_role")) {
            return new GrantChecks(catalog, lookups).test(name, constants);
        }
        return switch (signature) {
            case "current_setting/1" -> setting(constants.get(0));
            case "current_setting/2" -> setting(null);
            case "pg_table_is_visible/1" -> new Macro(BY_OID + "::bool", lookups.isOnPath());
            case "pg_get_constraintdef/1", "pg_get_constraintdef/2" -> new Macro(BY_OID, lookups.constraints());
            case "pg_get_indexdef/1" -> new Macro(BY_OID_ALONE, lookups.indexes());
            case "pg_get_indexdef/3" -> new Macro(BY_OID_AND_NUMBER, lookups.indexes());
            case "obj_description/1" -> new Macro(BY_OID, lookups.tableDescriptions());
            case "obj_description/2" ->
                new Macro("CASE b WHEN 'pg_class' THEN " + BY_OID + " END", lookups.tableDescriptions());
            case "col_description/2" -> new Macro(BY_OID_AND_NUMBER, lookups.descriptions());
            case "format_type/2" ->
                new Macro(
                        "CASE WHEN " + IS_BUILT_IN + " THEN format_type(a::oid, b) WHEN a IS NOT NULL THEN coalesce("
                                + BY_OID + ", '???') END",
                        lookups.types());
            case "to_regclass/1", "to_regnamespace/1", "to_regproc/1", "to_regrole/1", "to_regtype/1" ->
                find(name.substring("to_".length()), constants.get(0));
            default -> {
                String sql = withoutMap(signature, constants);
                yield sql == null ? null : new Macro(sql);
            }
        };
    }

    private @Nullable String withoutMap(String signature, List<@Nullable String> constants) {
        Client client = catalog.client();
        String schema = catalog.standard().defaultSchema();
        return switch (signature) {
            case "current_user/0", "session_user/0", "current_role/0", "user/0", "getpgusername/0" ->
                name(client.user());
            case "current_database/0", "current_catalog/0" -> name(client.database());
            case "current_schema/0" -> name(client.searchesSchema() ? schema : Allowlist.BUILT_IN);
            case "current_schemas/1" ->
                client.searchesSchema()
                        ? "(CASE WHEN a THEN '{pg_catalog}'::name[] END || " + name(schema) + ")"
                        : "'{pg_catalog}'::name[]";
            case "version/0" -> Quoting.string("PostgreSQL " + client.settings().get("server_version")) + "::text";
            case "pg_get_userbyid/1" -> "CASE a::oid WHEN " + Inventory.ROLE + " THEN " + name(client.user()) + " END";
            case "pg_backend_pid/0" -> client.processId() + "::int4";
            case "pg_postmaster_start_time/0", "pg_conf_load_time/0" -> Quoting.string(STARTED) + "::timestamptz";
            case "pg_get_function_arguments/1", "pg_get_function_identity_arguments/1", "pg_get_function_result/1" ->
                "CASE WHEN " + IS_BUILT_IN + " THEN " + signature.replace("/1", "(a::oid) END");
            case "set_config/3" -> {
                String value = client.changes().get(requireNonNullElse(constants.get(0), ""));
                yield value == null ? null : Quoting.string(value) + "::text";
            }
            default -> PLAIN.get(signature);
        };
    }

    private static String name(String text) {
        return Quoting.string(text) + "::name";
    }

    private static String typeOf(String function) {
        return function.substring(0, function.indexOf(' '));
    }

    /** The object whose name is {@code a}, or NULL if there is none. {@code constant} is {@code a}, if that is known. */
    private Macro find(String type, @Nullable String constant) {
        if (constant == null) {
            return new Macro(BY_NAME + "::" + type, lookups.oids(type));
        }
        Object oid = ObjectNames.of(type, catalog).find(constant);
        return new Macro((oid == null ? "NULL" : "'" + oid + "'") + "::" + type);
    }

    /** The oid of the object whose name or number is {@code a}. An unknown name is an error. */
    private Macro require(String type, @Nullable String constant) {
        if (constant == null) {
            return new Macro("coalesce(" + BY_NAME + ", a::text)", lookups.oids(type));
        }
        return new Macro(
                constant.matches("[0-9]+") ? "a" : ObjectNames.of(type, catalog).require(constant));
    }

    /** {@code required} is the name, if it is known and must be that of a setting. */
    private Macro setting(@Nullable String required) {
        Map<String, String> settings = catalog.client().settings().entrySet().stream()
                .collect(toMap(each -> Ascii.toLowerCase(each.getKey()), Map.Entry::getValue));
        if (required != null && !settings.containsKey(Ascii.toLowerCase(required))) {
            throw new AmbitException(
                    SqlState.UNKNOWN_OBJECT, "unrecognized configuration parameter \"" + required + "\"");
        }
        return new Macro("(map ->> lower(a))", Lookups.whole("settings", settings));
    }

    private static Map<String, String> readPlain() {
        Map<String, String> all = new HashMap<>();
        TextTable.sections(CatalogFunctions.class, "macros.txt")
                .forEach((sql, calls) -> calls.forEach(call -> all.put(call, sql)));
        return all;
    }
}
