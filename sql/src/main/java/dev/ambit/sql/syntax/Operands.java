package dev.ambit.sql.syntax;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.stream.Stream;

/** Walks an expression. It enters no subquery, lambda or window, where names may mean something else. */
public final class Operands {
    private Operands() {}

    /** The expression and all its parts, each before its own. */
    public static List<Expr> within(Expr expression) {
        return ImmutableList.copyOf(Traverser.<Expr>forTree(Operands::of).depthFirstPreOrder(expression));
    }

    public static List<Expr> of(Expr expression) {
        if (expression instanceof Expr.Junction junction) {
            return junction.operands();
        } else if (expression instanceof Expr.Not not) {
            return List.of(not.operand());
        } else if (expression instanceof Expr.Operator operator) {
            return operator.operands();
        } else if (expression instanceof Expr.Is is) {
            return List.of(is.operand());
        } else if (expression instanceof Expr.Distinct distinct) {
            return List.of(distinct.left(), distinct.right());
        } else if (expression instanceof Expr.Between between) {
            return List.of(between.value(), between.low(), between.high());
        } else if (expression instanceof Expr.InList in) {
            return all(Stream.of(in.value()), in.items().stream());
        } else if (expression instanceof Expr.Quantified quantified) {
            return List.of(quantified.left(), quantified.set());
        } else if (expression instanceof Expr.Exists exists) {
            return List.of(exists.subquery());
        } else if (expression instanceof Expr.ArrayQuery array) {
            return List.of(array.subquery());
        } else if (expression instanceof Expr.ArrayOf array) {
            return array.items();
        } else if (expression instanceof Expr.Row row) {
            return row.items();
        } else if (expression instanceof Expr.Case choice) {
            return all(
                    Stream.concat(Stream.ofNullable(choice.subject()), Stream.ofNullable(choice.otherwise())),
                    choice.branches().stream().flatMap(branch -> Stream.of(branch.condition(), branch.result())));
        } else if (expression instanceof Expr.Cast cast) {
            return List.of(cast.operand());
        } else if (expression instanceof Expr.Collate collate) {
            return List.of(collate.operand());
        } else if (expression instanceof Expr.Subscript subscript) {
            return all(
                    Stream.of(subscript.operand()),
                    subscript.indexes().stream()
                            .flatMap(index ->
                                    Stream.concat(Stream.ofNullable(index.lower()), Stream.ofNullable(index.upper()))));
        } else if (expression instanceof Expr.Field field) {
            return List.of(field.operand());
        } else if (expression instanceof Expr.Phrase phrase) {
            return phrase.operands();
        } else if (expression instanceof Expr.Extract extract) {
            return List.of(extract.operand());
        } else if (expression instanceof Expr.Builtin builtin) {
            return builtin.operands();
        } else if (expression instanceof Expr.Call call) {
            return all(
                    call.arguments().stream().map(Expr.Argument::value),
                    Stream.concat(
                            call.aggregation().order().stream().map(SortKey::value),
                            Stream.ofNullable(call.aggregation().filter())));
        }
        return List.of();
    }

    private static List<Expr> all(Stream<Expr> first, Stream<Expr> rest) {
        return Stream.concat(first, rest).toList();
    }
}
