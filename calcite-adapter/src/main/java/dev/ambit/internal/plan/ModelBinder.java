package dev.ambit.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Names;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Checks each name in a model against the source, and binds its conditions. A typo must never switch a protection off. */
final class ModelBinder {
    private static final int OLDEST_VERSION = 14;

    private final PolicyModel model;
    private final CatalogReader catalog;
    private final int serverVersion;
    private final Map<String, StoredTable> tables = new LinkedHashMap<>();
    private final Set<String> fallible = new HashSet<>();
    private final Grants grants;

    private ModelBinder(PolicyModel model, CatalogReader catalog, int serverVersion) {
        this.model = model;
        this.catalog = catalog;
        this.serverVersion = serverVersion;
        this.grants = new Grants(model.schema());
    }

    static BoundModel bind(PolicyModel model, Connection connection) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_VERSION) {
            throw error("source", "Ambit needs PostgreSQL " + OLDEST_VERSION + " or later, and this is " + version);
        }
        try {
            return new ModelBinder(model, new CatalogReader(connection), version).bind();
        } catch (CatalogReader.Failure e) {
            throw e.failure();
        }
    }

    private BoundModel bind() {
        Map<String, StoredTable> stored = catalog.tables(model.schema());
        for (String name : model.tables().keySet()) {
            requireAmong(stored.keySet(), name, "tables." + name, "the schema \"" + model.schema() + "\" has no table");
            tables.put(name, requireNonNull(stored.get(name)));
        }
        List<StoredType> visibleTypes = model.tables().values().stream()
                .flatMap(table -> storedOf(table.name()).columns().stream()
                        .filter(column -> isVisible(table, column.name()))
                        .map(StoredTable.Column::type))
                .distinct()
                .toList();
        Allowlist allowlist = allowlist();
        // A condition may read any table, and so may name any table's types.
        Dialect forPolicies = dialect(allowlist, typesOf(stored.values()));
        Policies policies = new Policies(model.tables().values().stream()
                .map(table -> policy(table, forPolicies))
                .toList());
        policies.tables().forEach(grants::add);
        return new BoundModel(
                policies,
                tables,
                dialect(allowlist, visibleTypes),
                SearchPath.of(catalog, typesOf(tables.values())),
                fallible,
                grants.columns(tables));
    }

    private Allowlist allowlist() {
        List<AllowedFunction> added = new ArrayList<>();
        for (String name : model.functions()) {
            added.add(AddedFunctions.read(catalog, name, model.schema(), "functions[" + added.size() + "]"));
        }
        return Allowlist.standard().with(added);
    }

    /** Only enums and extensions' types: a composite type may be a table's row, with its hidden columns. */
    private Dialect dialect(Allowlist allowlist, List<StoredType> types) {
        Map<List<String>, SourceType> castable = new HashMap<>();
        types.stream()
                .filter(type -> type.isEnum()
                        || (type.fromExtension() && type.attributes().isEmpty()))
                .forEach(type -> castable.put(List.of(type.schema(), type.name()), type.toSourceType()));
        return new Dialect(model.schema(), castable, allowlist, serverVersion);
    }

    private TablePolicy policy(TableModel table, Dialect dialect) {
        String place = "tables." + table.name();
        StoredTable stored = storedOf(table.name());
        if (table.only() != null) {
            table.only().forEach(column -> requireColumn(stored, column, place + ".only"));
        }
        table.except().forEach(column -> requireColumn(stored, column, place + ".except"));
        table.masks().keySet().forEach(column -> requireColumn(stored, column, place + ".columns." + column));
        if (stored.computed()) {
            fallible.add(table.name());
        }
        return new TablePolicy(
                stored.table(),
                table.rows() == null ? null : rows(table.rows(), stored, dialect, place + ".rows"),
                stored.columnNames().stream()
                        .filter(column -> !isVisible(table, column))
                        .collect(Collectors.toSet()),
                table.masks());
    }

    private RowPolicy rows(TableModel.Rows rows, StoredTable stored, Dialect dialect, String place) {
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
                rows.where() == null ? null : condition(rows.where(), stored.table(), dialect, place + ".where"));
    }

    private RexNode condition(String sql, SourceTable table, Dialect dialect, String place) {
        Catalog anyTable = dialect.catalog(
                (schema, name) -> {
                    StoredTable read = catalog.tables(schema).get(name);
                    if (read != null && read.computed()) {
                        fallible.add(table.getName());
                    }
                    return read == null ? null : read.table();
                },
                catalog.tables(model.schema()).keySet());
        try {
            RexNode condition = Binder.condition(Parser.condition(sql, model.maxDepth()), table, anyTable);
            RelNode filter = Algebra.filter(Algebra.scan(Algebra.newCluster(), table), List.of(condition));
            Hazards hazards = new Hazards(filter);
            if (hazards.canFail(filter)) {
                fallible.add(table.getName());
            }
            return condition;
        } catch (AmbitException e) {
            throw error(
                            place,
                            e.reason() + e.position().map(at -> " (" + at + ")").orElse(""))
                    .withHint(e.hint().orElse(null));
        }
    }

    private StoredTable storedOf(String name) {
        return requireNonNull(tables.get(name));
    }

    private static List<StoredType> typesOf(Collection<StoredTable> tables) {
        return tables.stream()
                .flatMap(table -> table.columns().stream())
                .map(StoredTable.Column::type)
                .distinct()
                .toList();
    }

    private static boolean isVisible(TableModel table, String column) {
        return table.only() == null
                ? !table.except().contains(column)
                : table.only().contains(column);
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

    private static void requireAmong(Collection<String> known, String name, String place, String complaint) {
        if (!known.contains(name)) {
            throw error(place, complaint + " \"" + name + "\"")
                    .withHint(Names.nearest(name, known)
                            .map(nearest -> "Did you mean \"" + nearest + "\"?")
                            .orElse(null));
        }
    }

    private static AmbitException error(String place, String cause) {
        return new AmbitException(SqlState.BAD_MODEL, place + ": " + cause);
    }
}
