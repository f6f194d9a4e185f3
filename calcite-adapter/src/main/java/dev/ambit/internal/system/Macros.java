package dev.ambit.internal.system;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.Quoting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions of {@code pg_catalog} that clients call, each as an expression over its arguments {@code a}, {@code b} and {@code c}. */
record Macros(Supplier<Inventory> inventory, Client client) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String OID = "a::oid::text";

    /** The declared size {@code b} of the type {@code a}. Those of numeric, bpchar and varchar, and of their arrays, count a header. */
    private static final String SIZE =
            "CASE WHEN b IS NULL OR b < 0 THEN '' WHEN a::oid IN (1700, 1231) THEN format('(%s,%s)', (b - 4) >> 16, (b - 4) << 21 >> 21)"
                    + " WHEN a::oid IN (1042, 1014, 1043, 1015) THEN format('(%s)', b - 4) ELSE format('(%s)', b) END";

    /**
     * A call goes by its name and its number of arguments. See {@link dev.ambit.postgres.bind.Catalog#macro}.
     *
     * <p>{@code constants} has the text of each argument that is a string literal. Null if there is no such function. */
    @Nullable
    String expand(String name, List<@Nullable String> constants) {
        return switch (name + "/" + constants.size()) {
            case "current_user/0", "session_user/0", "current_role/0", "user/0" -> name(client.user());
            case "current_database/0", "current_catalog/0" -> name(client.database());
            case "current_schemas/1" -> "(CASE WHEN a THEN '{pg_catalog}'::name[] END || current_schema)";
            case "version/0" -> Quoting.string("PostgreSQL " + client.settings().get("server_version")) + "::text";
            case "current_setting/1" -> setting(constants.get(0));
            case "current_setting/2" -> setting(null);
            case "has_table_privilege/2" -> "(a::regclass IS NOT NULL AND b ~* 'select')";
            case "has_schema_privilege/2" -> "(a::regnamespace IS NOT NULL AND b ~* 'usage')";
            case "pg_get_userbyid/1" -> "CASE a::oid WHEN " + Inventory.ROLE + " THEN " + name(client.user()) + " END";
            case "pg_encoding_to_char/1" -> "CASE a WHEN 6 THEN 'UTF8'::name END";
            case "pg_table_is_visible/1" -> isOnPath();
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
            case "pg_get_constraintdef/1", "pg_get_constraintdef/2" -> constraintDefinition();
            case "pg_get_indexdef/1" -> lookUp(indexDefinitions(), OID + " || ' 0'");
            case "pg_get_indexdef/3" -> lookUp(indexDefinitions(), OID + " || ' ' || b");
            case "obj_description/1", "obj_description/2" -> lookUp(descriptions(), OID + " || ' 0'");
            case "col_description/2" -> lookUp(descriptions(), OID + " || ' ' || b");
            case "format_type/2" -> typeName();
            case "to_regtype/1" -> ObjectNames.of("regtype", inventory.get()).find() + "::regtype";
            case "to_regclass/1" -> ObjectNames.of("regclass", inventory.get()).find() + "::regclass";
            case "regclass in/1", "regtype in/1", "regnamespace in/1", "regproc in/1" ->
                objects(name).require(constants.get(0));
            case "regclass out/1", "regtype out/1", "regnamespace out/1", "regproc out/1" ->
                objects(name).name();
            default -> null;
        };
    }

    static String name(String text) {
        return Quoting.string(text) + "::name";
    }

    /** SQL for the text of the value under {@code key}, or NULL. It needs no subquery, so the key may be any expression. */
    static String lookUp(Map<String, ?> values, String key) {
        return "(" + Quoting.string(JSON.valueToTree(values).toString()) + "::jsonb ->> (" + key + "))";
    }

    private ObjectNames objects(String function) {
        return ObjectNames.of(function.substring(0, function.indexOf(' ')), inventory.get());
    }

    /** {@code required} is the name, if it is known and must be that of a setting. */
    private String setting(@Nullable String required) {
        Map<String, String> settings = client.settings().entrySet().stream()
                .collect(toMap(each -> Ascii.toLowerCase(each.getKey()), Map.Entry::getValue));
        if (required != null && !settings.containsKey(Ascii.toLowerCase(required))) {
            throw new AmbitException(
                    SqlState.UNKNOWN_OBJECT, "unrecognized configuration parameter \"" + required + "\"");
        }
        return lookUp(settings, "lower(a)");
    }

    private String isOnPath() {
        Inventory all = inventory.get();
        int own = all.namespace(all.schema);
        Map<String, Boolean> onPath = new HashMap<>();
        ObjectNames.CATALOG_TABLES.values().forEach(oid -> onPath.put(oid.toString(), true));
        all.relations.forEach(relation -> onPath.put(Integer.toString(relation.oid()), relation.namespace() == own));
        all.primaryKeys.forEach(
                key -> onPath.put(Integer.toString(key.indexOid()), key.owner().namespace() == own));
        return lookUp(onPath, OID) + "::bool";
    }

    private String constraintDefinition() {
        Map<String, String> definitions = new HashMap<>();
        inventory.get().keys().forEach(key -> definitions.put(Integer.toString(key.oid()), key.definition()));
        return lookUp(definitions, OID);
    }

    /** Under an index's oid and 0 its whole definition, and under higher numbers its columns. */
    private Map<String, String> indexDefinitions() {
        Map<String, String> definitions = new HashMap<>();
        for (Inventory.Key key : inventory.get().primaryKeys) {
            definitions.put(key.indexOid() + " 0", key.indexDefinition());
            for (int i = 0; i < key.columns().size(); i++) {
                definitions.put(
                        key.indexOid() + " " + (i + 1),
                        Quoting.identifierIfNeeded(key.columns().get(i)));
            }
        }
        return definitions;
    }

    private Map<String, String> descriptions() {
        Map<String, String> descriptions = new HashMap<>();
        PgCatalog.forEachDescription(
                inventory.get(),
                (place, text) -> descriptions.put(Joiner.on(' ').join(place), text));
        return descriptions;
    }

    private String typeName() {
        Map<String, String> names = inventory.get().types.all().stream()
                .collect(toMap(type -> Integer.toString(type.oid()), Type::sqlName));
        return "replace(" + lookUp(names, OID) + ", '()', " + SIZE + ")";
    }
}
