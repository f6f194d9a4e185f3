package dev.ambit.internal.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ambit.algebra.SourceTable;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.TablePolicy;
import dev.ambit.postgres.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table as one caller sees it.
 *
 * @param primaryKey empty if there is none, or if any of its columns is hidden or masked
 * @param links its foreign keys, as far as both of their ends are visible and unmasked
 */
public record VisibleTable(
        String schema,
        String name,
        @Nullable String comment,
        List<Column> columns,
        List<String> primaryKey,
        List<Link> links) {
    /** The table's {@code columns} hold a key of {@code target}, which is named as in SQL. */
    public record Link(List<String> columns, String target, List<String> targetColumns) {
        /** The join's condition, between these aliases. */
        public String condition(String from, String to) {
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> from + "." + Quoting.identifierIfNeeded(columns.get(i)) + "=" + to + "."
                            + Quoting.identifierIfNeeded(targetColumns.get(i)))
                    .collect(joining(" AND "));
        }
    }

    /**
     * A visible column. A masked one has the type of its mask's result.
     *
     * @param typeName the type's own short name in PostgreSQL, such as {@code int4}, {@code varchar} or {@code _text}
     * @param precision the declared length or precision; 0 if there is none
     * @param scale the declared scale; 0 if there is none
     * @param sensitive whether it has a mask, even if the caller sees through it
     */
    public record Column(
            String name,
            String typeName,
            int precision,
            int scale,
            boolean nullable,
            boolean masked,
            boolean sensitive,
            @Nullable String comment) {
        /** The type as people write it. */
        public String sqlType() {
            String element = typeName.startsWith("_") ? typeName.substring(1) : typeName;
            return switch (element) {
                        case "bool" -> "boolean";
                        case "int2" -> "smallint";
                        case "int4" -> "integer";
                        case "int8" -> "bigint";
                        case "float4" -> "real";
                        case "float8" -> "double precision";
                        case "bpchar" -> "char";
                        default -> element;
                    }
                    + (typeName.startsWith("_") ? "[]" : "");
        }
    }

    /** The name as a query must spell it. */
    public String sqlName() {
        return Quoting.identifierIfNeeded(name);
    }

    static VisibleTable of(StoredTable stored, Access access) {
        TablePolicy policy = access.policyOf(stored.table());
        List<Column> columns = new ArrayList<>();
        for (StoredTable.Column column : stored.columns()) {
            if (!policy.hidden().contains(column.name())) {
                ColumnMask mask = access.maskOn(policy, column.name());
                boolean ownType = mask == null || mask.keepsType();
                columns.add(new Column(
                        column.name(),
                        ownType ? column.type().name() : "text",
                        ownType ? column.precision() : 0,
                        ownType ? column.scale() : 0,
                        column.nullable() || mask != null,
                        mask != null,
                        policy.masks().containsKey(column.name()),
                        column.comment()));
            }
        }
        SourceTable exposed = requireNonNull(access.exposed(policy.name()));
        return new VisibleTable(
                exposed.schemaName(),
                policy.name(),
                stored.comment(),
                List.copyOf(columns),
                exposed.primaryKey(),
                stored.foreignKeys().stream()
                        .filter(key -> key.targetSchema().equals(exposed.schemaName())
                                && isPlain(access, policy.name(), key.columns())
                                && isPlain(access, key.targetName(), key.targetColumns()))
                        .map(key -> new Link(
                                key.columns(), Quoting.identifierIfNeeded(key.targetName()), key.targetColumns()))
                        .toList());
    }

    private static boolean isPlain(Access access, String table, List<String> columns) {
        TablePolicy policy = access.policies().table(table);
        return policy != null
                && columns.stream()
                        .allMatch(column -> !policy.hidden().contains(column) && access.maskOn(policy, column) == null);
    }
}
