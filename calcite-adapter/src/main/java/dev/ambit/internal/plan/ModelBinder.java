package dev.ambit.internal.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.ambit.algebra.Names;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.catalog.AddedFunctions;
import dev.ambit.internal.catalog.Additions;
import dev.ambit.internal.catalog.CatalogReader;
import dev.ambit.internal.catalog.SearchPath;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.internal.model.PolicyModel;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds a model against the source, as it is when the model is loaded. */
final class ModelBinder {
    private static final int OLDEST_VERSION = 14;

    private final PolicyModel model;
    private final CatalogReader catalog;

    private ModelBinder(PolicyModel model, CatalogReader catalog) {
        this.model = model;
        this.catalog = catalog;
    }

    /** It leaves the connection with the model's search path. */
    static BoundModel bind(PolicyModel model, Connection connection) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_VERSION) {
            throw error("source", "Ambit needs PostgreSQL " + OLDEST_VERSION + " or later, and this is " + version);
        }
        try {
            BoundModel bound = new ModelBinder(model, new CatalogReader(connection)).bind(version);
            PolicyTrial.run(bound, connection);
            return DefinitionBinder.bind(bound, connection);
        } catch (CatalogReader.Failure e) {
            throw e.failure();
        }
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

    private BoundModel bind(int serverVersion) {
        Map<String, StoredTable> stored = Maps.toMap(model.tables().keySet(), this::find);
        SearchPath path = SearchPath.of(stored.values().stream()
                .flatMap(table -> table.columns().stream())
                .map(StoredTable.Column::type)
                .distinct()
                .toList());
        Dialect dialect = dialect(model, catalog, path, serverVersion);
        Failures failures = new Failures(catalog, dialect, model.maxDepth());
        TableBinder.Context context = new TableBinder.Context(model, stored, catalog, dialect, failures);
        Map<String, BoundTable> tables = new LinkedHashMap<>();
        model.tables().forEach((name, table) -> tables.put(name, TableBinder.bind(table, context)));
        return BoundModel.of(model, tables, dialect, path, failures);
    }

    /** A name with a dot is {@code schema.table}, unless the default schema has a table of that very name. */
    private StoredTable find(String name) {
        int dot = catalog.tables(model.schema()).containsKey(name) ? -1 : name.indexOf('.');
        String schema = dot < 0 ? model.schema() : name.substring(0, dot);
        String table = name.substring(dot + 1);
        requireAmong(
                catalog.tables(schema).keySet(), table, "tables." + name, "the schema \"" + schema + "\" has no table");
        return requireNonNull(catalog.tables(schema).get(table));
    }

    static Dialect dialect(PolicyModel model, CatalogReader catalog, SearchPath path, int serverVersion) {
        List<AllowedFunction> added = new ArrayList<>();
        for (String name : model.functions()) {
            added.add(AddedFunctions.read(catalog, name, model.schema(), "functions[" + added.size() + "]"));
        }
        return new Dialect(
                model.schema(), Allowlist.standard().with(added), Additions.read(catalog, path), serverVersion);
    }
}
