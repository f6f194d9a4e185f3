package dev.ambit.pgwire.catalog;

import static java.util.stream.Collectors.toMap;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.SystemCatalog.Macro;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions of {@code pg_catalog} that clients call, each as an expression over its arguments {@code a}, {@code b} and {@code c}. */
record CatalogFunctions(Supplier<Inventory> inventory, Client client, Lookups lookups) {

    private static final String BY_OID = "(map ->> a::oid::text)";
    private static final String BY_OID_ALONE = "(map ->> (a::oid::text || ' 0'))";
    private static final String BY_OID_AND_NUMBER = "(map ->> (a::oid::text || ' ' || b))";
    private static final String BY_NAME =
            "(map ->> CASE strpos(a::text, '\"') WHEN 0 THEN lower(a::text COLLATE \"C\") ELSE a::text END)";

    /** The declared size {@code b} of the type {@code a}. Those of numeric, bpchar and varchar, and of their arrays, count a header. */
    private static final String SIZE =
            "CASE WHEN b IS NULL OR b < 0 THEN '' WHEN a::oid IN (1700, 1231) THEN format('(%s,%s)', (b - 4) >> 16, (b - 4) << 21 >> 21)"
                    + " WHEN a::oid IN (1042, 1014, 1043, 1015) THEN format('(%s)', b - 4) ELSE format('(%s)', b) END";

    /**
     * A call goes by its name and its number of arguments. See {@link SystemCatalog#macro}.
     *
     * <p>{@code constants} has the text of each argument that is a string literal. Null if there is no such function. */
    @Nullable
    Macro expand(String name, List<@Nullable String> constants) {
        String signature = name + "/" + constants.size();
        return switch (signature) {
            case "current_setting/1" -> setting(constants.get(0));
            case "current_setting/2" -> setting(null);
            case "pg_table_is_visible/1" -> new Macro(BY_OID + "::bool", lookups.isOnPath());
            case "pg_get_constraintdef/1", "pg_get_constraintdef/2" -> new Macro(BY_OID, lookups.constraints());
            case "pg_get_indexdef/1" -> new Macro(BY_OID_ALONE, lookups.indexes());
            case "pg_get_indexdef/3" -> new Macro(BY_OID_AND_NUMBER, lookups.indexes());
            case "obj_description/1", "obj_description/2" -> new Macro(BY_OID, lookups.tableDescriptions());
            case "col_description/2" -> new Macro(BY_OID_AND_NUMBER, lookups.descriptions());
            case "format_type/2" -> new Macro("replace(" + BY_OID + ", '()', " + SIZE + ")", lookups.types());
            case "to_regtype/1", "to_regclass/1" -> find(name.substring("to_".length()), constants.get(0));
            case "regclass in/1", "regtype in/1", "regnamespace in/1", "regproc in/1" ->
                require(typeOf(name), constants.get(0));
            case "regclass out/1", "regtype out/1", "regnamespace out/1", "regproc out/1" ->
                new Macro("coalesce(map ->> a::text, a::text)", lookups.names(typeOf(name)));
            default -> {
                String sql = withoutMap(signature);
                yield sql == null ? null : new Macro(sql);
            }
        };
    }

    private @Nullable String withoutMap(String signature) {
        return switch (signature) {
            case "current_user/0", "session_user/0", "current_role/0", "user/0" -> name(client.user());
            case "current_database/0", "current_catalog/0" -> name(client.database());
            case "current_schemas/1" -> "(CASE WHEN a THEN '{pg_catalog}'::name[] END || current_schema)";
            case "version/0" -> Quoting.string("PostgreSQL " + client.settings().get("server_version")) + "::text";
            case "has_table_privilege/2" -> "(a::regclass IS NOT NULL AND b ~* 'select')";
            case "has_schema_privilege/2" -> "(a::regnamespace IS NOT NULL AND b ~* 'usage')";
            case "pg_get_userbyid/1" -> "CASE a::oid WHEN " + Inventory.ROLE + " THEN " + name(client.user()) + " END";
            case "pg_encoding_to_char/1" -> "CASE a WHEN 6 THEN 'UTF8'::name END";

            case "pg_type_is_visible/1", "pg_function_is_visible/1", "pg_collation_is_visible/1" -> "true";
            case "pg_relation_is_publishable/1", "pg_is_in_recovery/0" -> "false";
            case "pg_partition_ancestors/1" -> "unnest('{}'::oid[])";
            case "pg_table_size/1" -> "NULL::int8";
            case "pg_get_expr/2",
                    "pg_get_expr/3",
                    "pg_get_viewdef/1",
                    "pg_get_viewdef/2",
                    "pg_get_triggerdef/1",
                    "pg_get_triggerdef/2",
                    "pg_get_statisticsobjdef_columns/1",
                    "pg_get_function_result/1",
                    "pg_get_serial_sequence/2",
                    "pg_get_function_arguments/1" -> "NULL::text";
            default -> null;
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
        Object oid = ObjectNames.of(type, inventory.get()).oids().get(ObjectNames.key(constant));
        return new Macro((oid == null ? "NULL" : "'" + oid + "'") + "::" + type);
    }

    /** The oid of the object whose name or number is {@code a}. An unknown name is an error. */
    private Macro require(String type, @Nullable String constant) {
        if (constant == null) {
            return new Macro("coalesce(" + BY_NAME + ", a::text)", lookups.oids(type));
        }
        return new Macro(
                constant.matches("[0-9]+")
                        ? "a"
                        : ObjectNames.of(type, inventory.get()).require(constant));
    }

    /** {@code required} is the name, if it is known and must be that of a setting. */
    private Macro setting(@Nullable String required) {
        Map<String, String> settings = client.settings().entrySet().stream()
                .collect(toMap(each -> Ascii.toLowerCase(each.getKey()), Map.Entry::getValue));
        if (required != null && !settings.containsKey(Ascii.toLowerCase(required))) {
            throw new AmbitException(
                    SqlState.UNKNOWN_OBJECT, "unrecognized configuration parameter \"" + required + "\"");
        }
        return new Macro("(map ->> lower(a))", Lookups.whole("settings", settings));
    }
}
