package dev.ambit.internal.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
/**
 * A table as one caller sees it.
 *
 * @param primaryKey empty if there is none, or if any of its columns is hidden or masked
 */
public record VisibleTable(
        String schema, String name, @Nullable String comment, List<Column> columns, List<String> primaryKey) {

    /**
     * A visible column. A masked one has the type of its mask's result.
     *
     * @param typeName the type's own short name in PostgreSQL, such as {@code int4}, {@code varchar} or {@code _text}
     * @param precision the declared length or precision; 0 if there is none
     * @param scale the declared scale; 0 if there is none
     */
    public record Column(
            String name,
            String typeName,
            int precision,
            int scale,
            boolean nullable,
            boolean masked,
            @Nullable String comment) {}
}
