package dev.ambit.semantics.join;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.ExpressionText;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Operands;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of a request's filters, as it applies to one metric's table.
 *
 * @param sql in parentheses, and with a table before each column
 * @param fields the columns that it reads, outside its subqueries
 * @param needsRowOf tables for which it cannot hold unless a join finds a row of theirs
 */
record RequestFilter(
        String written, String sql, Set<TableField> fields, Set<String> needsRowOf, boolean hasInnerNames) {
    private static final Set<String> NULL_FOR_NULL = Set.of("=", "<>", "!=", "<", "<=", ">", ">=", "~~", "~~*", "like");

    /** {@code joined} begins with the metric's table. */
    static RequestFilter of(VisibleModel model, String written, List<VisibleTable> joined) {
        ExpressionText text = new ExpressionText(model.dialect().grammar(), written);
        Map<Expr, TableField> fields = new LinkedHashMap<>();
        text.names().forEach(name -> field(model, name.parts(), joined).ifPresent(field -> fields.put(name, field)));
        return new RequestFilter(
                written,
                text.withNames(name -> Optional.ofNullable(isWhole(name, fields.get(name)) ? fields.get(name) : null)
                        .map(TableField::sql)),
                new LinkedHashSet<>(fields.values()),
                needsRowOf(text.tree(), fields),
                text.hasInnerNames() || !fields.keySet().containsAll(text.names()));
    }

    /** Whether a name is just the column's, or that after its table's. */
    private static boolean isWhole(Expr.Name name, @Nullable TableField field) {
        return field != null && name.parts().size() <= 2;
    }

    Set<String> tables() {
        return fields.stream().map(field -> field.table().sqlName()).collect(toCollection(LinkedHashSet::new));
    }

    /** Empty for a name that is no column. The binder then says what is wrong with it. */
    private static Optional<TableField> field(VisibleModel model, List<String> parts, List<VisibleTable> joined) {
        if (parts.size() == 1
                && model.metrics().containsKey(parts.get(0))
                && TableField.among(model, model.tables(), parts.get(0)).isEmpty()) {
            throw new AmbitException(
                            SqlState.UNKNOWN_COLUMN, "a filter is on rows, and " + parts.get(0) + " is a metric")
                    .withHint("Put the condition in having.");
        } else if (parts.size() == 1) {
            return Stream.of(
                            TableField.among(model, joined.subList(0, 1), parts.get(0)),
                            TableField.among(model, joined, parts.get(0)),
                            TableField.anywhere(model, parts.get(0)))
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .map(found -> TableField.only(found, parts.get(0)));
        }
        // A schema may stand before the table, and a value's fields after the column.
        for (int at = 0; at + 1 < parts.size(); at++) {
            String name = parts.get(at);
            String column = parts.get(at + 1);
            String schema = at == 0 ? model.schema() : parts.get(at - 1);
            Optional<VisibleTable> table = model.tables().stream()
                    .filter(each -> each.name().equalsIgnoreCase(name))
                    .min(Comparator.<VisibleTable, Boolean>comparing(
                                    each -> !each.name().equals(name))
                            .thenComparing(each -> !each.schema().equals(schema)
                                    && !each.schema().endsWith("." + schema)));
            if (table.isPresent()) {
                // With its table, a mistyped column is reported as such, and not as a table that is missing.
                return TableField.of(model, table.get(), column)
                        .or(() -> table.get().columns().stream()
                                .filter(each -> each.name().equalsIgnoreCase(column))
                                .findFirst()
                                .flatMap(each -> TableField.of(model, table.get(), each.name())))
                        .or(() ->
                                Optional.of(TableField.find(model, table.get().sqlName() + "." + column, table.get())));
            }
        }
        return Optional.empty();
    }

    private static Set<String> needsRowOf(Expr condition, Map<Expr, TableField> fields) {
        if (condition instanceof Expr.Junction junction) {
            return junction.operands().stream()
                    .map(operand -> needsRowOf(operand, fields))
                    .reduce((one, other) ->
                            Set.copyOf(junction.conjunction() ? Sets.union(one, other) : Sets.intersection(one, other)))
                    .orElseThrow();
        }
        List<Expr> neverNull = List.of(condition);
        if (condition instanceof Expr.Operator operator && NULL_FOR_NULL.contains(operator.symbol())) {
            neverNull = operator.operands();
        } else if (condition instanceof Expr.InList
                || condition instanceof Expr.Between
                || condition instanceof Expr.Not) {
            neverNull = Operands.of(condition).subList(0, 1);
        }
        return neverNull.stream()
                .flatMap(value -> Stream.ofNullable(fields.get(value)))
                .map(field -> field.table().sqlName())
                .collect(toSet());
    }
}
