package dev.ambit.postgres.bind;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Binds arrays and rows, and the ways to reach into them. */
final class Containers {
    private static final String ROW = "ROW";

    private Containers() {}

    static RexNode array(List<RexNode> items, Position position) {
        return SqlTemplate.named("ARRAY")
                .text("ARRAY[")
                .operands(items)
                .text("]")
                .build(
                        items.isEmpty() ? SourceType.UNKNOWN : MacroBinder.arrayOf(SourceType.of(items.get(0))),
                        position);
    }

    static RexNode row(Expr.Row row, ExpressionBinder expressions) {
        List<RexNode> items = new ArrayList<>();
        for (Expr item : row.items()) {
            List<NamedValue> columns = expressions.expand(item);
            items.addAll(columns == null ? List.of(expressions.bind(item)) : NamedValue.values(columns));
        }
        List<SourceType.Field> fields = IntStream.range(0, items.size())
                .mapToObj(i -> new SourceType.Field("f" + (i + 1), SourceType.of(items.get(i))))
                .toList();
        return SqlTemplate.named(ROW)
                .text("ROW(")
                .operands(items)
                .text(")")
                .trait(Trait.TOTAL)
                .trait(Trait.ESTIMATED, items.stream().anyMatch(Collations::hasOwn))
                .build(SourceType.composite("", fields), row.position());
    }

    static boolean isRow(RexNode value) {
        return SqlTemplate.isNamed(value, ROW);
    }

    /** The types that a comparison pairs up: those of a row's items, or else the value's own. */
    static List<SourceType> comparedTypes(RexNode value) {
        return isRow(value)
                ? Lists.transform(((RexCall) value).getOperands(), SourceType::of)
                : List.of(SourceType.of(value));
    }

    static RexNode subscript(Expr.Subscript subscript, ExpressionBinder expressions) {
        RexNode array = expressions.bind(subscript.operand());
        SqlTemplate.Builder template =
                SqlTemplate.named("ITEM").text("((").operand(array).text(")");
        for (Expr.Index index : subscript.indexes()) {
            template.text("[");
            if (index.lower() != null) {
                template.operand(expressions.bind(index.lower()));
            }
            template.text(index.slice() ? ":" : "");
            if (index.upper() != null) {
                template.operand(expressions.bind(index.upper()));
            } else if (!index.slice()) {
                throw Binder.error(SqlState.SYNTAX, subscript.position(), "a subscript cannot be empty");
            }
            template.text("]");
        }
        SourceType element = requireNonNullElse(SourceType.of(array).element(), SourceType.UNKNOWN);
        boolean isSlice = subscript.indexes().stream().anyMatch(Expr.Index::slice);
        return template.text(")").build(isSlice ? element.asArray("") : element, subscript.position());
    }

    static RexNode field(Expr.Field field, ExpressionBinder expressions) {
        String name = field.name();
        if (name == null) {
            throw Binder.error(SqlState.UNSUPPORTED, field.position(), "row expansion via \"*\" is not supported here");
        }
        NamedValue column = NamedValue.find(fields(field, expressions), name, field.position());
        if (column == null) {
            throw Binder.error(SqlState.UNKNOWN_COLUMN, field.position(), "the row has no field \"" + name + "\"");
        }
        return column.value();
    }

    /** Only known fields are ever named: PostgreSQL would read {@code (x).other} as a call of any function. */
    static List<NamedValue> fields(Expr.Field field, ExpressionBinder expressions) {
        Position position = field.position();
        if (field.operand() instanceof Expr.Star star) {
            return expressions.scope().expand(star);
        } else if (field.operand() instanceof Expr.Name name
                && name.parts().size() == 1
                && expressions.scope().isRange(name.parts().get(0))) {
            return expressions.scope().expand(new Expr.Star(name.parts(), position));
        }
        RexNode row = expressions.bind(field.operand());
        SourceType type = SourceType.of(row);
        if (type.fields().isEmpty()) {
            throw Binder.error(SqlState.UNSUPPORTED, position, "the fields of this value are not known")
                    .withHint("Cast it to its type, or select the field from the table or the function that has it.");
        }
        List<NamedValue> values = new ArrayList<>();
        for (SourceType.Field each : type.fields()) {
            RexNode value = TableRows.isOne(type)
                    ? TableRows.field(row, values.size(), position)
                    : SqlTemplate.named("." + each.name())
                            .text("((")
                            .operand(row)
                            .text(")." + Quoting.identifier(each.name()) + ")")
                            .build(each.type().spelled(each.type().name()), position);
            values.add(new NamedValue(each.name(), value));
        }
        return values;
    }

    /**
     * Whether it may be a column of a composite type. Two such values are compared field by field, and a field that cannot be compared
     * fails only if those before it are equal. On statistics, that would tell of a hidden value.
     */
    static boolean isStoredRow(RexNode value) {
        SourceType type = SourceType.of(value);
        return type.holdsRows() && !type.name().isEmpty() && !TableRows.isOne(type);
    }
}
