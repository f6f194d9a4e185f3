package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Mask;
import dev.ambit.core.model.ColumnLock;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.core.model.TableModel;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.Computation;
import dev.ambit.policy.Fencing;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ResultColumn;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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

    private static final Set<JDBCType> DATES =
            Set.of(JDBCType.DATE, JDBCType.TIMESTAMP, JDBCType.TIMESTAMP_WITH_TIMEZONE);

    private final Context context;
    private final TableModel written;
    private final StoredTable stored;
    private final String place;
    private final List<ProtectedNames> protectedNames = new ArrayList<>();
    private final Set<String> policyColumns = new HashSet<>();
    private final Map<String, ResultColumn> maskResults = new HashMap<>();
    private final PolicySql sql;

    private TableBinder(TableModel written, Context context) {
        this.context = context;
        this.written = written;
        this.stored = requireNonNull(context.tables().get(written.name()));
        this.place = "tables." + written.name();
        this.sql = new PolicySql(context, stored);
    }

    static BoundTable bind(TableModel written, Context context) {
        return new TableBinder(written, context).bind();
    }

    private BoundTable bind() {
        requireNames();
        RowPolicy rows = rows(written.rows());
        policyColumns.addAll(sql.conditionColumns());
        protectedNames.addAll(sql.otherTables());
        Failures.Found failures = context.failures().in(stored);
        Map<String, ColumnMask> masks = written.masks().entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, each -> mask(each.getKey(), each.getValue())));
        TablePolicy policy = new TablePolicy(
                written.name(),
                stored.table().withDeclaredKey(written.key()),
                rows,
                stored.columnNames().stream().filter(this::isHidden).collect(toSet()),
                masks,
                written.columnGrants(),
                written.grantedTo(),
                new Computation(
                        stored.kind() == StoredTable.Kind.VIEW,
                        Sets.union(failures.columns(), failingAsText(masks)),
                        generatedFrom()),
                fencing(failures, masks));
        Set<String> guarded = new HashSet<>(Sets.union(policyColumns, policy.hidden()));
        guarded.addAll(sql.maskColumns());
        guarded.addAll(ViewPolicies.columnsSeen(context.model(), written.name(), stored));
        stored.columnNames().stream().filter(policy::isSensitive).forEach(guarded::add);
        if (!guarded.isEmpty()) {
            protectedNames.add(ProtectedNames.of(stored, guarded, context.inspector()));
        }
        boolean inDoubt = !context.language().profile().doubts().isEmpty();
        return new BoundTable(
                stored,
                policy,
                failures.any() || stored.kind() == StoredTable.Kind.FOREIGN || (inDoubt && stored.computed()),
                sql.conditionCanFail() || inDoubt,
                List.copyOf(protectedNames),
                Map.copyOf(maskResults));
    }

    private void requireNames() {
        if (written.only() != null) {
            written.only().forEach(column -> requireColumn(stored, column, ".only"));
        }
        written.key().forEach(column -> requireColumn(stored, column, ".key"));
        written.except().forEach(column -> requireColumn(stored, column, ".except"));
        written.columns().keySet().forEach(column -> requireColumn(stored, column, ".columns." + column));
        written.masks()
                .forEach(
                        (column, mask) -> usePolicyColumn(mask.ownerColumn(), ".columns." + column + ".clearForOwner"));
    }

    /** The columns whose masks begin by making a text, where that can fail. */
    private Set<String> failingAsText(Map<String, ColumnMask> masks) {
        return stored.columns().stream()
                .filter(context.language().profile()::mayFailAsText)
                .map(StoredTable.Column::name)
                .filter(column -> {
                    ColumnMask masked = masks.get(column);
                    return masked != null && masked.mask().readsValue();
                })
                .collect(toSet());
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
    private Fencing fencing(Failures.Found failures, Map<String, ColumnMask> masks) {
        if (!context.language().profile().doubts().isEmpty()) {
            return Fencing.AT_SCAN_WITHOUT_STATISTICS;
        } else if (context.language().dialect().evaluation().defences().needsAnchors()) {
            return porousFencing(failures, masks);
        }
        boolean choosingCanFail = failures.rows() || !Collections.disjoint(failures.columns(), policyColumns);
        return context.model().fenceEveryScan() || choosingCanFail ? Fencing.AT_SCAN : Fencing.AS_NEEDED;
    }

    /**
     * A porous fence lets safe conditions in unless its columns are opaque. Such a source may also compute a view's column, or a mask,
     * before it runs the policy. A mask can be set above a fence, and a view's column cannot.
     */
    private Fencing porousFencing(Failures.Found failures, Map<String, ColumnMask> masks) {
        if (context.model().fenceEveryScan() || failures.any()) {
            return Fencing.AT_SCAN_WITHOUT_STATISTICS;
        }
        return masks.values().stream().map(ColumnMask::expression).anyMatch(own -> own != null && own.canFail())
                ? Fencing.AT_SCAN
                : Fencing.AS_NEEDED;
    }

    private RowPolicy rows(TableModel.Rows rows) {
        usePolicyColumn(rows.deptColumn(), ".rows.deptColumn");
        usePolicyColumn(rows.userColumn(), ".rows.userColumn");
        if (rows.via() != null) {
            requireParent(rows.via());
        }
        Map<String, RowCondition.Sql> always = new LinkedHashMap<>();
        context.model().alwaysOn(written, stored.columnNames()).forEach((name, entry) -> {
            policyColumns.add(entry.column());
            always.put(name, sql.condition(entry.where(), "always." + name + ".where, on " + written.name()));
        });
        return new RowPolicy(
                rows.deptColumn(),
                rows.userColumn(),
                rows.via(),
                rows.wheres().stream()
                        .map(where -> sql.condition(where, place + ".rows.where"))
                        .toList(),
                rows.also().stream()
                        .map(also ->
                                new RowPolicy.Also(sql.condition(also.where(), place + ".rows.also"), also.roles()))
                        .toList(),
                always,
                rows.scopes());
    }

    private void requireParent(RowPolicy.Parent via) {
        usePolicyColumn(via.column(), ".rows.via.column");
        ModelBinder.requireAmong(
                context.tables().keySet(), via.table(), place + ".rows.via.table", "the model has no table");
        StoredTable parent = requireNonNull(context.tables().get(via.table()));
        requireColumn(parent, via.key(), ".rows.via.key");
        protectedNames.add(ProtectedNames.of(parent, Set.of(via.key()), context.inspector()));
    }

    private boolean isHidden(String column) {
        ColumnLock lock = context.model().lock();
        return !written.shows(column)
                || (lock != null
                        && !lock.covers(written.name(), stored.column(column).orElseThrow()));
    }

    private ColumnMask mask(String column, ColumnMask mask) {
        String key = place + ".columns." + column;
        DataType type = stored.column(column).orElseThrow().type().dataType();
        if (mask.mask() instanceof Mask.Year && !DATES.contains(type.standard())) {
            throw ModelBinder.error(
                            key + ".mask",
                            "the year mask needs a date or a timestamp, but the column is " + type.sqlName())
                    .withHint("For any other type, write the mask in SQL.");
        } else if (mask.mask() instanceof Mask.Hash && context.language().kind().recordsParameters()) {
            throw ModelBinder.error(
                            key + ".mask",
                            "the hash mask is refused, since "
                                    + context.language().kind().name() + " would keep the hashKey in its query history")
                    .withHint("Use another mask, or store the hashes in a column of their own.");
        } else if (mask.mask() instanceof Mask.Sql own) {
            PolicySql.BoundMask bound = sql.mask(column, own, key + ".expression");
            maskResults.put(column, bound.result());
            return mask.with(bound.expression());
        }
        return mask;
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
