package dev.ambit.internal.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.hazard.Hazards;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.catalog.AddedFunctions;
import dev.ambit.internal.catalog.CatalogReader;
import dev.ambit.internal.catalog.SearchPath;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.internal.catalog.StoredType;
import dev.ambit.internal.model.PolicyModel;
import dev.ambit.internal.model.TableModel;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.bind.Binder;
import dev.ambit.postgres.bind.Catalog;
import dev.ambit.postgres.syntax.Parser;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Checks each name in a model's tables against the source, and binds their conditions. A typo must never switch a protection off. */
final class ModelBinder {
    private static final int OLDEST_VERSION = 14;

    private final PolicyModel model;
    private final CatalogReader catalog;
    private final Map<String, StoredTable> tables = new LinkedHashMap<>();
    private final Set<String> fallible = new HashSet<>();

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
        model.tables().keySet().forEach(name -> tables.put(name, find(name)));
        Dialect dialect = new Dialect(model.schema(), allowlist(), serverVersion);
        Policies policies = new Policies(
                model.tables().values().stream()
                        .map(table -> policy(table, dialect))
                        .toList(),
                model.semantics().views().values().stream()
                        .flatMap(view -> Stream.ofNullable(view.grantedTo()))
                        .flatMap(Set::stream)
                        .collect(toSet()));
        List<StoredType> types = tables.values().stream()
                .flatMap(table -> table.columns().stream())
                .map(StoredTable.Column::type)
                .distinct()
                .toList();
        return new BoundModel(
                model,
                policies,
                tables,
                Definitions.NONE,
                dialect,
                SearchPath.of(catalog, types),
                fallible,
                Grants.of(policies));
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

    private Allowlist allowlist() {
        List<AllowedFunction> added = new ArrayList<>();
        for (String name : model.functions()) {
            added.add(AddedFunctions.read(catalog, name, model.schema(), "functions[" + added.size() + "]"));
        }
        return Allowlist.standard().with(added);
    }

    private TablePolicy policy(TableModel table, Dialect dialect) {
        String place = "tables." + table.name();
        StoredTable stored = storedOf(table.name());
        if (table.only() != null) {
            table.only().forEach(column -> requireColumn(stored, column, place + ".only"));
        }
        table.except().forEach(column -> requireColumn(stored, column, place + ".except"));
        table.columns().keySet().forEach(column -> requireColumn(stored, column, place + ".columns." + column));
        table.masks()
                .forEach((column, mask) ->
                        requireColumn(stored, mask.ownerColumn(), place + ".columns." + column + ".clearForOwner"));
        if (stored.computed()) {
            fallible.add(table.name());
        }
        return new TablePolicy(
                table.name(),
                stored.table(),
                table.rows() == null ? null : rows(table.rows(), table.name(), dialect),
                stored.columnNames().stream()
                        .filter(column -> !table.shows(column))
                        .collect(toSet()),
                table.masks(),
                table.grantedTo());
    }

    private RowPolicy rows(TableModel.Rows rows, String name, Dialect dialect) {
        String place = "tables." + name + ".rows";
        StoredTable stored = storedOf(name);
        requireColumn(stored, rows.deptColumn(), place + ".deptColumn");
        requireColumn(stored, rows.userColumn(), place + ".userColumn");
        TableModel.Via via = rows.via();
        if (via != null) {
            requireColumn(stored, via.column(), place + ".via.column");
            requireAmong(tables.keySet(), via.table(), place + ".via.table", "the model has no table");
            requireColumn(storedOf(via.table()), via.key(), place + ".via.key");
        }
        return new RowPolicy(
                rows.deptColumn(),
                rows.userColumn(),
                via == null ? null : new RowPolicy.Via(via.column(), via.table(), via.key()),
                rows.where() == null ? null : condition(rows.where(), name, dialect),
                rows.scopes());
    }

    private RexNode condition(String sql, String name, Dialect dialect) {
        SourceTable table = storedOf(name).table();
        Catalog anyTable = new SourceCatalog(dialect, catalog, read -> {
            if (read.computed()) {
                fallible.add(name);
            }
        });
        try {
            RexNode condition = Binder.condition(Parser.condition(sql, model.maxDepth()), table, anyTable);
            RelNode filter = Algebra.filter(Algebra.scan(Algebra.newCluster(), table), List.of(condition));
            if (new Hazards(filter).canFail(filter)) {
                fallible.add(name);
            }
            return condition;
        } catch (AmbitException e) {
            throw error(
                            "tables." + name + ".rows.where",
                            e.reason() + e.position().map(at -> " (" + at + ")").orElse(""))
                    .withHint(e.hint().orElse(null));
        }
    }

    private StoredTable storedOf(String name) {
        return requireNonNull(tables.get(name));
    }

    private static void requireColumn(StoredTable table, @Nullable String column, String place) {
        if (column != null) {
            requireAmong(
                    table.columnNames(),
                    column,
                    place,
                    "the table \"" + table.table().getName() + "\" has no column");
        }
    }
}
