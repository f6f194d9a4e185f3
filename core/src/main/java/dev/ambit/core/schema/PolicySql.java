package dev.ambit.core.schema;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.Trait;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.RowCondition;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** Binds the model's own SQL on the rows of one table, its conditions and its masks, and notes what that SQL rests on. */
final class PolicySql {
    /** A mask's expression, and what the source says of its result. */
    record BoundMask(ColumnMask.Expression expression, ResultColumn result) {}

    private final TableBinder.Context context;
    private final StoredTable stored;
    private final RelNode scan;
    private final List<ProtectedNames> otherTables = new ArrayList<>();
    private final Set<String> conditionColumns = new HashSet<>();
    private final Set<String> maskColumns = new HashSet<>();
    private boolean conditionCanFail;

    PolicySql(TableBinder.Context context, StoredTable stored) {
        this.context = context;
        this.stored = stored;
        this.scan = Algebra.scan(Algebra.newCluster(), stored.table());
    }

    RowCondition.Sql condition(String sql, String place) {
        Set<StoredTable> read = Sets.newIdentityHashSet();
        RexNode condition =
                ModelBinder.at(place, () -> context.language().bindCondition(sql, stored.table(), catalog(read)));
        conditionColumns.addAll(columnsOf(condition));
        // In a subquery any of the condition's words may name a column.
        Set<String> words = context.language().dialect().grammar().tokens(sql, false).stream()
                .filter(token -> token.type() == Token.Type.WORD || token.type() == Token.Type.QUOTED_NAME)
                .map(Token::text)
                .collect(toSet());
        for (StoredTable table : read) {
            otherTables.add(ProtectedNames.of(table, words, context.inspector()));
            conditionCanFail |= context.failures().in(table).any() || table.kind() == StoredTable.Kind.FOREIGN;
        }
        RelNode filter = Algebra.filter(scan, List.of(condition));
        conditionCanFail |= context.language().hazardsOf(filter).canFail(filter);
        return new RowCondition.Sql(sql, condition);
    }

    BoundMask mask(String column, Mask.Sql mask, String place) {
        return ModelBinder.at(place, () -> {
            RexNode value = context.language().bindValue(mask.expression(), stored.table(), catalog(new HashSet<>()));
            requirePlain(value);
            Set<String> read = columnsOf(value);
            maskColumns.addAll(read);
            RelNode both = Algebra.project(
                    scan,
                    List.of(value, Algebra.column(scan, stored.columnNames().indexOf(column))));
            List<ResultColumn> types = describe(both);
            boolean canFail = context.language().hazardsOf(both).canFail(both)
                    || !Collections.disjoint(read, context.failures().in(stored).columns())
                    || !context.language().profile().doubts().isEmpty();
            return new BoundMask(
                    new ColumnMask.Expression(
                            value, types.get(0).typeName().equals(types.get(1).typeName()), canFail),
                    types.get(0));
        });
    }

    /** The names in other tables that the conditions rest on. */
    List<ProtectedNames> otherTables() {
        return otherTables;
    }

    Set<String> conditionColumns() {
        return conditionColumns;
    }

    Set<String> maskColumns() {
        return maskColumns;
    }

    boolean conditionCanFail() {
        return conditionCanFail;
    }

    /** A masked value is computed wherever the query uses it, and must be the same each time, and for each of a caller's roles. */
    private void requirePlain(RexNode value) {
        String fault = Plans.contains(value, RexSubQuery.class::isInstance)
                ? "a subquery"
                : Trait.SET_RETURNING.within(value)
                        ? "a function that gives several rows"
                        : Trait.VOLATILE.within(value)
                                ? "a function whose result differs from call to call"
                                : Trait.COLLATION.within(value)
                                        ? "COLLATE"
                                        : context.model().unitesRoles()
                                                        && Plans.contains(
                                                                value,
                                                                part -> PolicyValue.isNamed(part, PolicyValue.ROLES))
                                                ? ":roles under \"union\""
                                                : null;
        if (fault != null) {
            throw new AmbitException(SqlState.UNSUPPORTED, "a mask cannot use " + fault);
        }
    }

    /** The source is asked under the search path of queries. The catalog is read without it. */
    private List<ResultColumn> describe(RelNode plan) {
        Inspector inspector = context.inspector();
        inspector.useSearchPath(context.language().profile().searchPath());
        try {
            return inspector.describe(
                    context.language().dialect().write(plan).sql(),
                    plan.getRowType().getFieldNames());
        } finally {
            inspector.useSearchPath(List.of());
        }
    }

    private Set<String> columnsOf(RexNode expression) {
        return Plans.columnsRead(expression).asList().stream()
                .map(stored.columnNames()::get)
                .collect(toSet());
    }

    private SourceCatalog catalog(Set<StoredTable> read) {
        return new SourceCatalog(context.language(), context.inspector(), read::add);
    }
}
