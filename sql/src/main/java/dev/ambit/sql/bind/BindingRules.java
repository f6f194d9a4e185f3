package dev.ambit.sql.bind;

import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.syntax.Parsed;
import dev.ambit.sql.syntax.QueryExpr;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The parts of binding in which dialects differ. One instance serves one query. */
public interface BindingRules {
    /** Makes the rules for the text that a binder is about to bind. */
    interface Factory {
        BindingRules create(Binder binder, Parsed<?> parsed);
    }

    /**
     * Binds a literal, an operator, a call, a cast or a constructor, and refuses one that is not on the allowlist. The result
     * may have {@link Trait#TOTAL} only if it can never fail: the barrier rests on that.
     */
    RexNode expression(Expr expression, ExpressionBinder expressions);

    Literal literal(Expr.Constant constant);

    default Set<Habit> habits() {
        return Set.of();
    }

    /** A value where a condition is called for. A dialect may convert any value to one, which can fail like any other conversion. */
    default RexNode condition(RexNode value, Position position) {
        return value;
    }

    /** The label that an alias gives. */
    default String alias(String given) {
        return given;
    }

    /** The type of a recursive table's column, whose first rows have this type. */
    default SourceType recursive(SourceType first) {
        return first;
    }

    /** The label of a column of {@code VALUES}, counted from 0. */
    default String valuesLabel(int column) {
        return "column" + (column + 1);
    }

    /** The label of a query's output whose own is empty, by its place from 0. */
    default String placeLabel(int column) {
        return "";
    }

    /** {@code left = right}, for {@code USING}. */
    RexNode equality(RexNode left, RexNode right, ExpressionBinder expressions, Position position);

    /** {@code COALESCE(values)}, which a plan shows as {@code name}. */
    RexNode firstNotNull(String name, List<RexNode> values, Position position);

    /** A value as an output of its query. An untyped literal gets its type there: {@code SELECT 'a'} gives text. */
    RexNode resolved(RexNode value, Position position);

    /** The type of a value that has been {@link #resolved(RexNode, Position)}. */
    SourceType resolved(SourceType type);

    /** What {@code (x).*} stands for. */
    List<NamedValue> fields(Expr.Field field, ExpressionBinder expressions);

    /** A table's row as one value. */
    RexNode wholeRow(List<NamedValue> columns, Position position);

    /** The label of an output that has no alias. */
    String label(QueryExpr.Item item, Function<Expr.Subquery, String> subqueryLabels);

    Relation tableFunctions(From.Functions functions, NameScope scope);

    /** A table that describes the others, such as {@code information_schema.columns}; null if there is none of this name. */
    @Nullable
    Bound systemTable(String schema, String name, Position position);

    /** A column that a table has although no {@code *} shows it; null if there is none of this name. */
    default @Nullable RexNode systemColumn(SourceTable table, String name, Position position) {
        return null;
    }

    /** The schema that the names before a table's own stand for; null if there can be none. */
    default @Nullable String schemaOf(List<String> qualifier, String usual, Position position) {
        return qualifier.isEmpty() ? usual : qualifier.size() == 1 ? qualifier.get(0) : null;
    }

    /** The name has its schema first, if it has one. */
    boolean hasFunction(List<String> name);

    boolean requiresSubqueryAlias();

    /** The whole query as the caller is to get it. */
    RelNode finish(RelNode plan, Position position);
}
