package dev.ambit.internal.plan;

import com.google.common.collect.Maps;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.internal.catalog.CatalogReader;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.postgres.Quoting;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What exists for a policy's condition: every table of the source, with all its columns. */
final class SourceCatalog extends Dialect.Base {
    private final CatalogReader reader;
    private final Consumer<StoredTable> onRead;

    SourceCatalog(Dialect dialect, CatalogReader reader, Consumer<StoredTable> onRead) {
        super(dialect);
        this.reader = reader;
        this.onRead = onRead;
    }

    @Override
    public @Nullable SourceTable table(String schema, String name) {
        StoredTable table = reader.tables(schema).get(name);
        if (table == null) {
            return null;
        }
        onRead.accept(table);
        return table.table();
    }

    @Override
    public Map<String, String> tableNames() {
        return Maps.toMap(reader.tables(dialect.schema()).keySet(), Quoting::identifierIfNeeded);
    }

    @Override
    public @Nullable SourceType type(String schema, String name) {
        return Dialect.castable(reader.tablesRead().flatMap(table -> table.columns().stream()), schema, name);
    }
}
