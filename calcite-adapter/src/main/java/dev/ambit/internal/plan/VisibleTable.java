package dev.ambit.internal.plan;

import static java.util.stream.Collectors.joining;

import dev.ambit.internal.model.Meaning;
import dev.ambit.internal.model.Semantics;
import dev.ambit.postgres.Quoting;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view as one caller sees it.
 *
 * @param sqlName as a query must spell it
 * @param primaryKey empty if there is none, or if any of its columns is hidden or masked
 * @param links its foreign keys and relationships, as far as both of their ends are visible and unmasked
 */
public record VisibleTable(
        String schema,
        String name,
        String sqlName,
        boolean isView,
        Meaning meaning,
        List<Column> columns,
        List<String> primaryKey,
        List<Link> links,
        List<Metric> metrics) {
    /** The table's {@code columns} hold a key of {@code target}, which is named as in SQL. */
    public record Link(List<String> columns, String target, List<String> targetColumns) {
        /** The join's condition, between these names. */
        public String condition(String from, String to) {
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> from + "." + Quoting.identifierIfNeeded(columns.get(i)) + "=" + to + "."
                            + Quoting.identifierIfNeeded(targetColumns.get(i)))
                    .collect(joining(" AND "));
        }
    }

    public record Metric(String name, Semantics.Metric definition) {}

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
            Meaning meaning) {
        public @Nullable String comment() {
            return meaning.description();
        }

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

    public @Nullable String comment() {
        return meaning.description();
    }

    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }
}
