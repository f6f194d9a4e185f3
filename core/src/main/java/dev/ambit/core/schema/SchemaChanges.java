package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.SourceTable;
import dev.ambit.core.model.TableModel;
import dev.ambit.error.AmbitException;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Binds a loaded model to a schema that has changed since. Nobody has looked at the change, so it never shows more.
 *
 * <ul>
 *   <li>A new or renamed column is hidden, and one that is gone just goes.
 *   <li>A table whose {@link ProtectedNames} no longer hold is refused, even if the change is undone.
 *   <li>A table that is gone, or whose policy cannot be bound, is refused for as long as that lasts.
 * </ul>
 *
 * <p>Views and metrics stay as they were loaded. They are bound for each query, which fails if they lack a column.
 */
public final class SchemaChanges {
    /**
     * The model as it now applies.
     *
     * @param changed false while the schema is the one that the model was loaded on
     * @param broken the tables that are refused until the model is loaded again
     * @param refused those, and the ones that are refused for now
     */
    public record Followed(BoundModel model, boolean changed, Set<String> broken, Set<String> refused) {
        public static Followed unchanged(BoundModel loaded) {
            return new Followed(loaded, false, Set.of(), Set.of());
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(SchemaChanges.class);

    private final BoundModel loaded;
    private final Inspector inspector;
    private final Set<String> broken;
    private final Set<String> refused = new HashSet<>();

    private SchemaChanges(BoundModel loaded, Set<String> broken, Inspector inspector) {
        this.loaded = loaded;
        this.inspector = inspector;
        this.broken = new HashSet<>(broken);
    }

    public static Followed follow(BoundModel loaded, Set<String> broken, Inspector inspector) {
        return new SchemaChanges(loaded, broken, inspector).follow();
    }

    private Followed follow() {
        Map<String, StoredTable> stored = new LinkedHashMap<>();
        loaded.tables().forEach((name, table) -> stored.put(name, current(name, table)));
        SourceSql language;
        try {
            language = SourceSql.read(loaded.written(), loaded.language().kind(), searchPath(), inspector);
        } catch (AmbitException e) {
            LOG.error("Every table is refused, since the model no longer fits the source: {}", e.reason());
            return new Followed(loaded, true, broken, loaded.tables().keySet());
        }
        Failures failures = new Failures(inspector, language);
        TableBinder.Context context = new TableBinder.Context(loaded.written(), stored, inspector, language, failures);
        Map<String, BoundTable> tables = new LinkedHashMap<>();
        loaded.tables().forEach((name, table) -> tables.put(name, rebound(name, table, context)));
        tables.keySet().stream().filter(this::followsRefused).forEach(refused::add);
        BoundModel model =
                BoundModel.of(loaded.written(), tables, loaded.policies().views(), language, failures);
        return new Followed(model.with(loaded.semantics()), true, broken, refused);
    }

    /** The table as it is now. One that is refused stays as it was, so that it can still be named. */
    private StoredTable current(String name, BoundTable table) {
        SourceTable before = table.stored().table();
        StoredTable now = inspector.tables(before.schemaName()).get(before.getName());
        if (!table.protectedNames().stream().allMatch(names -> names.stillHold(inspector)) && broken.add(name)) {
            LOG.error(
                    "The table {} is refused until the model is loaded again: a column that is masked, hidden or used by"
                            + " its policy was renamed, replaced or dropped",
                    name);
        }
        if (now == null || broken.contains(name)) {
            refused.add(name);
            return table.stored();
        }
        return inspector.completed(now);
    }

    private BoundTable rebound(String name, BoundTable table, TableBinder.Context context) {
        if (refused.contains(name)) {
            return table;
        }
        StoredTable now = requireNonNull(context.tables().get(name));
        List<String> shown = now.columns().stream()
                .filter(column -> wasShown(column, now, table))
                .map(StoredTable.Column::name)
                .toList();
        try {
            TableModel written = requireNonNull(loaded.written().tables().get(name));
            return TableBinder.bind(written.narrowedTo(shown, now.columnNames()), context);
        } catch (AmbitException e) {
            LOG.error("The table {} is refused, since its policy no longer fits the source: {}", name, e.reason());
            refused.add(name);
            return table;
        }
    }

    /**
     * In a table that was dropped and made again, as a nightly load may do, only names can be compared. Such a table gets
     * here only if nothing in it is protected.
     */
    private boolean wasShown(StoredTable.Column column, StoredTable now, BoundTable table) {
        StoredTable.Column before = table.stored().column(column.name()).orElse(null);
        boolean hasItsOperators = !column.type().fromExtension()
                || searchPath().contains(column.type().schema());
        return before != null
                && !table.policy().hidden().contains(column.name())
                && (before.number() == column.number()
                        || now.id() != table.stored().id())
                && hasItsOperators;
    }

    private boolean followsRefused(String name) {
        return requireNonNull(loaded.tables().get(name)).policy().rows().parents().stream()
                .anyMatch(via -> refused.contains(via.table()) || followsRefused(via.table()));
    }

    /** The search path stays the one that the model was loaded with, since the pool's connections have it already. */
    private List<String> searchPath() {
        return loaded.language().profile().searchPath();
    }
}
