package dev.ambit.sql.bind;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Lookup;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Binds {@code MATCHES(column, value)}, which tests a masked column's real value. Each scan that a call may mean gets a
 * {@link Lookup} as a further column when it is bound, and the call then stands for that column.
 */
final class LookupBinder {
    /** A lookup is the one way to learn of a hidden value, so guessing must be slow. */
    private static final int MOST_VALUES = 20;

    /** One call, apart from its place. {@code value} is a literal's text, or a parameter's number. */
    record Sought(List<String> column, Object value) {
        static Sought of(Expr.Call call) {
            List<Expr> arguments = Lists.transform(call.arguments(), Expr.Argument::value);
            boolean isPlain = arguments.size() == 2
                    && call.over() == null
                    && call.aggregation().equals(Expr.Aggregation.NONE)
                    && call.arguments().stream().noneMatch(argument -> argument.name() != null || argument.variadic());
            if (!isPlain || !(arguments.get(0) instanceof Expr.Name name)) {
                throw refusal(call, "MATCHES takes a table's column itself, and one value");
            } else if (arguments.get(1) instanceof Expr.Parameter parameter) {
                return new Sought(name.parts(), parameter.number());
            } else if (arguments.get(1) instanceof Expr.Constant constant
                    && constant.notation() != Literal.Notation.BITS
                    && constant.notation() != Literal.Notation.KEYWORD) {
                return new Sought(name.parts(), constant.text());
            }
            throw refusal(call, "the value in MATCHES must be a plain literal or a parameter");
        }

        String name() {
            return column.get(column.size() - 1);
        }

        boolean mayMean(Namespace.Range range) {
            return column.size() == 1 || column.get(column.size() - 2).equals(range.name());
        }
    }

    private final Binder binder;
    private final Map<Sought, Position> calls = new LinkedHashMap<>();

    LookupBinder(Binder binder, List<Expr.Call> parsed) {
        this.binder = binder;
        for (Expr.Call call : parsed) {
            if (isLookup(call)
                    && calls.putIfAbsent(Sought.of(call), call.position()) == null
                    && values() > MOST_VALUES) {
                throw refusal(call, "a query can look for at most " + MOST_VALUES + " values with MATCHES");
            }
        }
    }

    /** A function of the source that the model allows keeps the name. */
    boolean isLookup(Expr.Call call) {
        return call.name().equals(List.of(Expr.Call.MATCHES)) && !binder.rules.hasFunction(call.name());
    }

    /** How many values the query looks for. */
    int values() {
        return calls.size();
    }

    /** A scan of a table, with a further column for each lookup that may mean one of its own. */
    Relation scan(SourceTable table, Namespace names) {
        Namespace.Range range = names.ranges().get(0);
        List<Lookup> lookups = new ArrayList<>();
        Map<Sought, RexNode> results = new LinkedHashMap<>();
        int width = range.columns().size();
        calls.forEach((sought, position) -> {
            int index = Iterables.indexOf(range.columns(), each -> binder.isSameColumn(each.name(), sought.name()));
            String column = index < 0 ? "" : table.getRowType().getFieldNames().get(index);
            SourceType stored = index >= 0 && sought.mayMean(range) && !binder.views.isInside()
                    ? binder.catalog().typeForLookup(table, column)
                    : null;
            if (stored != null) {
                results.put(sought, new RexInputRef(width + lookups.size(), SourceType.BOOLEAN));
                lookups.add(new Lookup(column, test(stored, sought, position)));
            }
        });
        return lookups.isEmpty()
                ? new Relation(Algebra.scan(binder.cluster, table), names)
                : new Relation(Algebra.scan(binder.cluster, table.with(lookups)), names.withLookups(results));
    }

    RexNode bind(Expr.Call call, NameScope scope) {
        Sought sought = Sought.of(call);
        RexNode result = scope.lookup(sought, call.arguments().get(0).value().position());
        if (result == null) {
            throw refusal(call, "MATCHES is not allowed on " + String.join(".", sought.column()))
                    .withHint(
                            "It works in a query's own text, on a table's column for which the model gives you \"lookup\".");
        }
        return result;
    }

    private RexNode test(SourceType stored, Sought sought, Position position) {
        RexNode value = sought.value() instanceof Integer number
                ? new RexDynamicParam(SourceType.UNKNOWN, number - 1)
                : PolicyValue.sought((String) sought.value());
        return binder.rules.equality(
                new RexInputRef(0, stored), value, new ExpressionBinder(NameScope.root(binder)), position);
    }

    private static AmbitException refusal(Expr.Call call, String reason) {
        return Binder.error(SqlState.FORBIDDEN, call.position(), reason);
    }
}
