package dev.ambit.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.ambit.algebra.Literal;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What a {@code SELECT} computes: its labelled outputs, then any further values that it only sorts by. */
final class Targets {
    private final Binder binder;
    private final @Nullable ExpressionBinder expressions;
    private final List<String> labels = new ArrayList<>();
    private final List<RexNode> values = new ArrayList<>();
    private final List<Position> positions = new ArrayList<>();

    /** Without a binder, as after a set operation, only the outputs themselves can be named. */
    Targets(Binder binder, @Nullable ExpressionBinder expressions) {
        this.binder = binder;
        this.expressions = expressions;
    }

    void add(NamedValue output, Position position) {
        labels.add(output.name());
        values.add(output.value());
        positions.add(position);
    }

    List<String> labels() {
        return labels;
    }

    List<RexNode> values() {
        return values;
    }

    Position position(int index) {
        return positions.get(index);
    }

    /** What binds a clause after {@code WHERE}. Where aliases count, one that is {@code preferred} hides a column of its name. */
    ExpressionBinder forClause(Predicate<String> preferred) {
        return binder.has(Habit.ALIASES_IN_CLAUSES) ? withAliases(preferred) : requireNonNull(expressions);
    }

    private ExpressionBinder withAliases(Predicate<String> preferred) {
        return requireNonNull(expressions)
                .withAliases(
                        IntStream.range(0, labels.size())
                                .mapToObj(i -> new NamedValue(labels.get(i), values.get(i)))
                                .toList(),
                        preferred);
    }

    /** Whether a key is a constant that names no output, and so orders nothing. */
    boolean isIdle(Expr key) {
        return (binder.has(Habit.ALIASES_IN_CLAUSES) || binder.has(Habit.ALIASES_FIRST_IN_ORDER))
                && key instanceof Expr.Constant constant
                && !(constant.notation() == Literal.Notation.NUMBER
                        && constant.text().matches("[0-9]+"));
    }

    /** The index of the value that a sort key means, which is added if it is new. */
    int resolve(Expr key, String clause) {
        int index = output(key, clause);
        if (index >= 0) {
            return index;
        } else if (expressions == null) {
            throw Binder.error(
                            key instanceof Expr.Name name && name.parts().size() == 1
                                    ? SqlState.UNKNOWN_COLUMN
                                    : key instanceof Expr.Name ? SqlState.UNKNOWN_TABLE : SqlState.UNSUPPORTED,
                            key.position(),
                            "ORDER BY after UNION, INTERSECT or EXCEPT can only name a result column")
                    .withHint("The result columns are: " + String.join(", ", labels) + ".");
        }
        RexNode value = (binder.has(Habit.ALIASES_FIRST_IN_ORDER)
                        ? withAliases(name -> true)
                        : forClause(name -> false))
                .bind(key);
        index = indexOf(value);
        if (index >= 0) {
            return index;
        }
        values.add(value);
        positions.add(key.position());
        return values.size() - 1;
    }

    /** The index of the first equal value, or -1. */
    int indexOf(RexNode value) {
        return Lists.transform(values, JoinBinder::unmerged).indexOf(JoinBinder.unmerged(value));
    }

    /** The index of the output that a number or a bare label names; -1 for any other key. */
    int output(Expr key, String clause) {
        if (key instanceof Expr.Constant constant && !isIdle(key)) {
            Integer number = constant.notation() == Literal.Notation.NUMBER ? Ints.tryParse(constant.text()) : null;
            if (number == null) {
                throw Binder.error(SqlState.SYNTAX, key.position(), "non-integer constant in " + clause);
            } else if (number < 1 || number > labels.size()) {
                throw Binder.error(
                        SqlState.BAD_COLUMN_REFERENCE,
                        key.position(),
                        clause + " position " + number + " is not in select list");
            }
            return number - 1;
        }
        if (!(key instanceof Expr.Name name) || name.parts().size() > 1) {
            return -1;
        }
        String label = name.parts().get(0);
        int first = Iterables.indexOf(labels, each -> binder.isSameColumn(each, label));
        for (int i = first + 1; first >= 0 && i < labels.size(); i++) {
            if (binder.isSameColumn(labels.get(i), label) && !values.get(i).equals(values.get(first))) {
                throw Binder.error(
                        SqlState.AMBIGUOUS_COLUMN, key.position(), clause + " \"" + label + "\" is ambiguous");
            }
        }
        return first;
    }
}
