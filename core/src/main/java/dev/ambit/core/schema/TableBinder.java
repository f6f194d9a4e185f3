package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.core.model.TableModel;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Computation;
import dev.ambit.policy.Fencing;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Checks each name in one entry under {@code tables} against the source. A typo must never switch a protection off. */
final class TableBinder {
    /** What the tables of one model share. {@code tables} are the exposed ones, by the model's names for them. */
    record Context(
            PolicyModel model,
            Map<String, StoredTable> tables,
            Inspector inspector,
            SourceSql language,
            Failures failures) {}

    private final Context context;
    private final TableModel written;
    private final StoredTable stored;
    private final String place;
    private final List<ProtectedNames> protectedNames = new ArrayList<>();
    private final Set<String> policyColumns = new HashSet<>();
    private boolean policyCanFail;

    private TableBinder(TableModel written, Context context) {
        this.context = context;
        this.written = written;
        this.stored = requireNonNull(context.tables().get(written.name()));
        this.place = "tables." + written.name();
    }

    static BoundTable bind(TableModel written, Context context) {
        return new TableBinder(written, context).bind();
    }

    private BoundTable bind() {
        requireNames();
        RowPolicy rows = written.rows() == null ? RowPolicy.OPEN : rows(written.rows());
        Failures.Found failures = context.failures().in(stored);
        TablePolicy policy = new TablePolicy(
                written.name(),
                stored.table(),
                rows,
                stored.columnNames().stream()
                        .filter(column -> !written.shows(column))
                        .collect(toSet()),
                written.masks(),
                written.grantedTo(),
                new Computation(stored.kind() == StoredTable.Kind.VIEW, failures.columns(), generatedFrom()),
                fencing(failures));
        Set<String> guarded = new HashSet<>(Sets.union(policyColumns, policy.hidden()));
        stored.columnNames().stream().filter(policy::isSensitive).forEach(guarded::add);
        if (!guarded.isEmpty()) {
            protectedNames.add(ProtectedNames.of(stored, guarded, context.inspector()));
        }
        boolean inDoubt = !context.language().profile().doubts().isEmpty();
        return new BoundTable(
                stored,
                policy,
                failures.any() || stored.kind() == StoredTable.Kind.FOREIGN || (inDoubt && stored.computed()),
                policyCanFail || inDoubt,
                List.copyOf(protectedNames));
    }

    private void requireNames() {
        if (written.only() != null) {
            written.only().forEach(column -> requireColumn(stored, column, ".only"));
        }
        written.except().forEach(column -> requireColumn(stored, column, ".except"));
        written.columns().keySet().forEach(column -> requireColumn(stored, column, ".columns." + column));
        written.masks()
                .forEach(
                        (column, mask) -> usePolicyColumn(mask.ownerColumn(), ".columns." + column + ".clearForOwner"));
    }

    private Map<String, Set<String>> generatedFrom() {
        return stored.columns().stream()
                .filter(column -> !column.generatedFrom().isEmpty()
                        && !written.column(column.name()).decided())
                .collect(toMap(StoredTable.Column::name, StoredTable.Column::generatedFrom));
    }

    /**
     * Where a table's fence must stand. If a view's own joins or conditions can fail, even a safe condition of the
     * caller's could pick the hidden row on which they do, so none may go inside.
     */
    private Fencing fencing(Failures.Found failures) {
        if (!context.language().profile().doubts().isEmpty()) {
            return Fencing.AT_SCAN_WITHOUT_STATISTICS;
        }
        boolean choosingCanFail = failures.rows() || !Collections.disjoint(failures.columns(), policyColumns);
        return context.model().fenceEveryScan() || choosingCanFail ? Fencing.AT_SCAN : Fencing.AS_NEEDED;
    }

    private RowPolicy rows(TableModel.Rows rows) {
        usePolicyColumn(rows.deptColumn(), ".rows.deptColumn");
        usePolicyColumn(rows.userColumn(), ".rows.userColumn");
        List<RowCondition> required = new ArrayList<>();
        if (rows.via() != null) {
            required.add(via(rows.via()));
        }
        if (rows.where() != null) {
            required.add(new RowCondition.Sql(rows.where(), condition(rows.where())));
        }
        return new RowPolicy(rows.deptColumn(), rows.userColumn(), List.copyOf(required), rows.scopes());
    }

    private RowCondition.Via via(TableModel.Via via) {
        usePolicyColumn(via.column(), ".rows.via.column");
        ModelBinder.requireAmong(
                context.tables().keySet(), via.table(), place + ".rows.via.table", "the model has no table");
        StoredTable parent = requireNonNull(context.tables().get(via.table()));
        requireColumn(parent, via.key(), ".rows.via.key");
        protectedNames.add(ProtectedNames.of(parent, Set.of(via.key()), context.inspector()));
        return new RowCondition.Via(via.column(), via.table(), via.key());
    }

    private RexNode condition(String sql) {
        Set<StoredTable> read = Sets.newIdentityHashSet();
        RexNode condition;
        try {
            condition = context.language()
                    .bindCondition(
                            sql, stored.table(), new SourceCatalog(context.language(), context.inspector(), read::add));
        } catch (AmbitException e) {
            throw ModelBinder.error(
                            place + ".rows.where",
                            e.reason() + e.position().map(at -> " (" + at + ")").orElse(""))
                    .withHint(e.hint().orElse(null));
        }
        Plans.columnsRead(condition)
                .forEachInt(column -> policyColumns.add(stored.columnNames().get(column)));
        // In a subquery any of the condition's words may name a column.
        Set<String> words = context.language().dialect().grammar().tokens(sql, false).stream()
                .filter(token -> token.type() == Token.Type.WORD || token.type() == Token.Type.QUOTED_NAME)
                .map(Token::text)
                .collect(toSet());
        for (StoredTable table : read) {
            protectedNames.add(ProtectedNames.of(table, words, context.inspector()));
            policyCanFail |= context.failures().in(table).any() || table.kind() == StoredTable.Kind.FOREIGN;
        }
        RelNode filter = Algebra.filter(Algebra.scan(Algebra.newCluster(), stored.table()), List.of(condition));
        policyCanFail |= new Hazards(filter).canFail(filter);
        return condition;
    }

    private void usePolicyColumn(@Nullable String column, String key) {
        if (column != null) {
            requireColumn(stored, column, key);
            policyColumns.add(column);
        }
    }

    private void requireColumn(StoredTable table, String column, String key) {
        ModelBinder.requireAmong(
                table.columnNames(),
                column,
                place + key,
                "the table \"" + table.table().getName() + "\" has no column");
    }
}
