package dev.ambit.sql.syntax;

import dev.ambit.algebra.Literal.Notation;
import dev.ambit.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. */
public sealed interface Expr {
    Position position();

    /** A literal. */
    record Constant(Notation notation, String text, Position position) implements Expr {}

    /** A column or a whole row: one to three names between dots. */
    record Name(List<String> parts, Position position) implements Expr {}

    /** {@code *}, or {@code table.*}. */
    record Star(List<String> qualifier, Position position) implements Expr {}

    /** {@code $n}, or the nth {@code ?}. */
    record Parameter(int number, Position position) implements Expr {}

    /** {@code :name}, in a policy's condition. */
    record PolicyParameter(String name, Position position) implements Expr {}

    /** {@code AND} or {@code OR}, of any number of operands. */
    record Junction(boolean conjunction, List<Expr> operands, Position position) implements Expr {}

    /** {@code NOT operand}. */
    record Not(Expr operand, Position position) implements Expr {}

    /** An operator with one operand, after it, or with two. */
    record Operator(String symbol, List<Expr> operands, Position position) implements Expr {}

    /** {@code operand IS [NOT] test}, where the test is {@code null}, {@code true} or the like. */
    record Is(Expr operand, boolean negated, String test, Position position) implements Expr {}

    /** {@code left IS [NOT] DISTINCT FROM right}. */
    record Distinct(Expr left, Expr right, boolean negated, Position position) implements Expr {}

    /** {@code value [NOT] BETWEEN [SYMMETRIC] low AND high}. */
    record Between(Expr value, Expr low, Expr high, boolean negated, boolean symmetric, Position position)
            implements Expr {}

    /** {@code value [NOT] IN (items)}. */
    record InList(Expr value, List<Expr> items, boolean negated, Position position) implements Expr {}

    /** {@code left symbol ANY (set)} or {@code ALL}, where the set is a {@link Subquery} or an array. */
    record Quantified(Expr left, String symbol, boolean all, Expr set, Position position) implements Expr {}

    /** A query in parentheses. */
    public record Subquery(QueryExpr query, TokenRun spelling, Position position) implements Expr {}

    /** {@code EXISTS (query)}. */
    record Exists(Subquery subquery, Position position) implements Expr {}

    /** {@code ARRAY(query)}. */
    record ArrayQuery(Subquery subquery, Position position) implements Expr {}

    /** {@code ARRAY[items]}. */
    record ArrayOf(List<Expr> items, Position position) implements Expr {}

    /** {@code ROW(items)} if explicit, else {@code (a, b)}. */
    record Row(List<Expr> items, boolean explicit, Position position) implements Expr {}

    /** {@code CASE [subject] WHEN ... THEN ... [ELSE otherwise] END}. */
    record Case(
            @Nullable Expr subject,
            List<When> branches,
            @Nullable Expr otherwise,
            Position position) implements Expr {}

    /** One branch of a {@link Case}. */
    record When(Expr condition, Expr result) {}

    /** A cast in any spelling, {@code DATE '2024-06-01'} included. */
    record Cast(Expr operand, TypeName type, Position position) implements Expr {}

    /** {@code operand COLLATE collation}. */
    record Collate(Expr operand, String collation, Position position) implements Expr {}

    /** {@code operand[i][j:k]}: all the brackets in a row, which together index one array. */
    record Subscript(Expr operand, List<Index> indexes, Position position) implements Expr {}

    /** {@code [upper]}, or the slice {@code [lower:upper]} with either bound left out. */
    record Index(@Nullable Expr lower, @Nullable Expr upper, boolean slice) {}

    /** {@code (operand).name}, or {@code (operand).*} if the name is null. */
    record Field(Expr operand, @Nullable String name, Position position) implements Expr {}

    /**
     * A construct of one dialect's own grammar, such as {@code TRIM(LEADING a FROM b)}.
     *
     * @param name by which the dialect's rules know it
     * @param pieces the text before, between and after the operands, which holds only keywords and what the grammar has quoted itself
     * @param columns the names of those that it gives, if it is a table
     */
    record Phrase(String name, List<String> pieces, List<Expr> operands, List<String> columns, Position position)
            implements Expr {}

    /** A type that stands as an operand of a {@link Phrase}, so that the binder can look it up. */
    record TypeSlot(TypeName type, Position position) implements Expr {}

    /** {@code (parameters) -> body}. */
    record Lambda(List<String> parameters, Expr body, Position position) implements Expr {}

    /** {@code EXTRACT(field FROM operand)}. */
    record Extract(String field, Expr operand, Position position) implements Expr {}

    /** What looks like a function but is grammar: {@code COALESCE}, {@code GROUPING}, {@code CURRENT_DATE}. */
    record Builtin(String keyword, List<Expr> operands, Position position) implements Expr {}

    /**
     * A call of a function, an aggregate or a window function.
     *
     * @param name with its schema first, if it has one
     */
    record Call(
            List<String> name,
            List<Argument> arguments,
            Aggregation aggregation,
            @Nullable Window over,
            Position position)
            implements Expr {
        /** The name of the lookup of a masked value. */
        public static final String MATCHES = "matches";

        public String simpleName() {
            return name.get(name.size() - 1);
        }
    }

    /** {@code [VARIADIC] [name =>] value}. */
    record Argument(@Nullable String name, boolean variadic, Expr value) {}

    /** The parts of a call that only an aggregate may have. */
    record Aggregation(
            boolean star,
            boolean distinct,
            List<SortKey> order,
            boolean withinGroup,
            @Nullable Expr filter) {
        public static final Aggregation NONE = new Aggregation(false, false, List.of(), false, null);
    }
}
