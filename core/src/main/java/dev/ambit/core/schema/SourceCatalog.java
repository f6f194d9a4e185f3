package dev.ambit.core.schema;

import com.google.common.collect.Maps;
import dev.ambit.algebra.SourceTable;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.bind.Catalog;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What exists for a policy's condition: every table of the source, with all its columns. */
final class SourceCatalog implements Catalog {
    private final SourceSql language;
    private final Inspector inspector;
    private final Consumer<StoredTable> onRead;

    SourceCatalog(SourceSql language, Inspector inspector, Consumer<StoredTable> onRead) {
        this.language = language;
        this.inspector = inspector;
        this.onRead = onRead;
    }

    @Override
    public String defaultSchema() {
        return language.schema();
    }

    @Override
    public @Nullable SourceTable table(String schema, String name) {
        StoredTable table = inspector.tables(schema).get(name);
        if (table == null) {
            return null;
        }
        onRead.accept(table);
        return table.table();
    }

    @Override
    public Map<String, String> tableNames() {
        return Maps.toMap(inspector.tables(language.schema()).keySet(), language.dialect()::identifierIfNeeded);
    }

    @Override
    public boolean shows(String schema, String table, String column) {
        return true;
    }
}
