package dev.ambit.internal.plan;

import dev.ambit.algebra.SourceType;
import dev.ambit.internal.catalog.Additions;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.internal.catalog.StoredType;
import dev.ambit.postgres.Quoting;
import dev.ambit.postgres.allow.AddedCast;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.bind.Catalog;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every catalog of a model has in common. */
record Dialect(String schema, Allowlist allowlist, Additions additions, int serverVersion) {
    /** The type that a cast may name. Only enums and extensions' types: a composite type may be a table's row, with its hidden columns. */
    static @Nullable SourceType castable(Stream<StoredTable.Column> columns, String schema, String name) {
        return columns.map(StoredTable.Column::type)
                .filter(type -> type.name().equals(name) && type.schema().equals(schema))
                .filter(type -> type.isEnum()
                        || (type.fromExtension() && type.attributes().isEmpty()))
                .findFirst()
                .map(StoredType::toSourceType)
                .orElse(null);
    }

    /** A table's name as a query must spell it. */
    String spell(String tableSchema, String name) {
        return (tableSchema.equals(schema) ? "" : Quoting.identifierIfNeeded(tableSchema) + ".")
                + Quoting.identifierIfNeeded(name);
    }

    /** A catalog but for its tables and types. */
    abstract static class Base implements Catalog {
        final Dialect dialect;

        Base(Dialect dialect) {
            this.dialect = dialect;
        }

        @Override
        public String defaultSchema() {
            return dialect.schema();
        }

        @Override
        public Allowlist allowlist() {
            return dialect.allowlist();
        }

        @Override
        public List<AddedCast> addedCasts() {
            return dialect.additions().casts();
        }

        @Override
        public int serverVersion() {
            return dialect.serverVersion();
        }
    }
}
