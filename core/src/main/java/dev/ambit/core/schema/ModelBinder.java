package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.ambit.algebra.Names;
import dev.ambit.core.model.ColumnLock;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.SourceKind;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Holds a model against the source, as it is when the model is loaded. */
public final class ModelBinder {

    private final PolicyModel model;
    private final Inspector inspector;

    private ModelBinder(PolicyModel model, Inspector inspector) {
        this.model = model;
        this.inspector = inspector;
    }

    /** It leaves the inspector with the model's search path. */
    public static BoundModel bind(PolicyModel model, SourceKind kind, Inspector inspector) {
        BoundModel bound = new ModelBinder(model, inspector).bindTables(kind);
        inspector.useSearchPath(bound.language().profile().searchPath());
        PolicyTrial.run(bound, inspector);
        return DefinitionBinder.bind(bound, inspector);
    }

    static void requireAmong(Collection<String> known, String name, String place, String complaint) {
        if (!known.contains(name)) {
            throw error(place, complaint + " \"" + name + "\"")
                    .withHint(Names.nearest(name, known)
                            .map(nearest -> "Did you mean \"" + nearest + "\"?")
                            .orElse(null));
        }
    }

    static AmbitException error(String place, String cause) {
        return new AmbitException(SqlState.BAD_MODEL, place + ": " + cause);
    }

    /** Does some work on SQL of the model's, and blames any refusal on its place in the model. */
    static <T> T at(String place, Supplier<T> work) {
        try {
            return work.get();
        } catch (AmbitException e) {
            throw error(
                            place,
                            e.reason() + e.position().map(at -> " (" + at + ")").orElse(""))
                    .withHint(e.hint().orElse(null));
        }
    }

    /** A mistyped column under {@code always} would bind no table, and so switch the protection off. */
    private void requireAlwaysColumns(Map<String, StoredTable> stored) {
        ColumnLock lock = model.lock();
        if (lock != null) {
            stored.forEach((name, table) -> lock.losses(
                            model, requireNonNull(model.tables().get(name)), table.columnNames())
                    .forEach(loss -> {
                        throw error("lock", loss);
                    }));
        }
        Set<String> columns = stored.values().stream()
                .flatMap(table -> table.columnNames().stream())
                .collect(toSet());
        model.always()
                .forEach((name, always) -> requireAmong(
                        columns,
                        always.column(),
                        "always." + name + ".column",
                        "no table under \"tables\" has the column"));
    }

    private BoundModel bindTables(SourceKind kind) {
        Map<String, StoredTable> stored =
                Maps.toMap(model.tables().keySet(), name -> inspector.completed(find(name, kind)));
        requireAlwaysColumns(stored);
        List<String> searchPath = inspector.searchPathFor(stored.values().stream()
                .flatMap(table -> table.columns().stream())
                .map(StoredTable.Column::type)
                .distinct()
                .toList());
        SourceSql language = SourceSql.read(model, kind, searchPath, inspector);
        Failures failures = new Failures(inspector, language);
        TableBinder.Context context = new TableBinder.Context(model, stored, inspector, language, failures);
        Map<String, BoundTable> tables = new LinkedHashMap<>();
        model.tables().forEach((name, table) -> tables.put(name, TableBinder.bind(table, context)));
        return BoundModel.of(model, tables, ViewPolicies.of(model, stored), language, failures);
    }

    /**
     * A name with a dot is {@code schema.table}, unless the default schema has a table of that very name. Where there are catalogs,
     * the schema may have a dot of its own.
     */
    private StoredTable find(String name, SourceKind kind) {
        boolean hasCatalogs = kind.dialect().partsOf(name).size() > 1;
        int dot = inspector.tables(model.schema()).containsKey(name)
                ? -1
                : hasCatalogs ? name.lastIndexOf('.') : name.indexOf('.');
        String schema = dot < 0 ? model.schema() : name.substring(0, dot);
        String table = name.substring(dot + 1);
        StoredTable found = inspector.tables(schema).get(table);
        if (found == null) {
            // MySQL shows an account only the tables on which it has a privilege.
            throw error("tables." + name, "the schema \"" + schema + "\" has no table \"" + table + "\"")
                    .withHint(Names.nearest(table, inspector.tables(schema).keySet())
                            .map(nearest -> "Did you mean \"" + nearest + "\"?")
                            .orElse("If it has, grant the model's account SELECT on it."));
        }
        return found;
    }
}
