package dev.ambit.internal.plan;

import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.bind.Catalog;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What every caller's catalog has in common.
 *
 * @param types the types beyond PostgreSQL's own that a cast may name, by schema and name
 */
record Dialect(String schema, Map<List<String>, SourceType> types, Allowlist allowlist, int serverVersion) {
    /** A catalog for the binder, with these tables. */
    Catalog catalog(BiFunction<String, String, @Nullable SourceTable> tables, Collection<String> tableNames) {
        return new Catalog() {
            @Override
            public String defaultSchema() {
                return schema;
            }

            @Override
            public @Nullable SourceTable table(String tableSchema, String name) {
                return tables.apply(tableSchema, name);
            }

            @Override
            public Collection<String> tableNames() {
                return tableNames;
            }

            @Override
            public @Nullable SourceType type(String typeSchema, String name) {
                return types.get(List.of(typeSchema, name));
            }

            @Override
            public Allowlist allowlist() {
                return allowlist;
            }

            @Override
            public int serverVersion() {
                return serverVersion;
            }
        };
    }
}
