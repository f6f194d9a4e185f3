package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.ambit.algebra.Names;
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

    private BoundModel bindTables(SourceKind kind) {
        Map<String, StoredTable> stored = Maps.toMap(model.tables().keySet(), this::find);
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
        return BoundModel.of(model, tables, language, failures);
    }

    /** A name with a dot is {@code schema.table}, unless the default schema has a table of that very name. */
    private StoredTable find(String name) {
        int dot = inspector.tables(model.schema()).containsKey(name) ? -1 : name.indexOf('.');
        String schema = dot < 0 ? model.schema() : name.substring(0, dot);
        String table = name.substring(dot + 1);
        requireAmong(
                inspector.tables(schema).keySet(),
                table,
                "tables." + name,
                "the schema \"" + schema + "\" has no table");
        return requireNonNull(inspector.tables(schema).get(table));
    }
}
