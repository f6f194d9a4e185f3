package dev.ambit.postgres.bind;

import com.google.common.collect.Iterables;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.syntax.Expr;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The label that PostgreSQL gives an output without an alias. */
final class Labels {
    private static final int FIRST_VERSION_WITH_BOOLEAN_LITERALS = 15;

    private Labels() {}

    static String of(Expr expression, Function<Expr.Subquery, String> subqueries, int serverVersion) {
        String name = strong(expression, subqueries);
        if (name != null) {
            return name;
        }
        Expr inner = expression;
        while (inner instanceof Expr.Collate || inner instanceof Expr.Subscript) {
            inner = inner instanceof Expr.Collate collate ? collate.operand() : ((Expr.Subscript) inner).operand();
        }
        if (inner instanceof Expr.Cast cast) {
            return cast.type().name();
        } else if (inner instanceof Expr.Constant constant && serverVersion < FIRST_VERSION_WITH_BOOLEAN_LITERALS) {
            return SourceType.of(Literals.bind(constant)).family() == Family.BOOLEAN ? "bool" : "?column?";
        }
        return inner instanceof Expr.Case ? "case" : "?column?";
    }

    /** A name that survives a cast or a {@code CASE} around its expression; else null. */
    private static @Nullable String strong(Expr expression, Function<Expr.Subquery, String> subqueries) {
        if (expression instanceof Expr.Name name) {
            return Iterables.getLast(name.parts());
        } else if (expression instanceof Expr.Star star) {
            return Iterables.getLast(star.qualifier());
        } else if (expression instanceof Expr.Call call) {
            return call.simpleName();
        } else if (expression instanceof Expr.Builtin builtin) {
            return builtin.keyword();
        } else if (expression instanceof Expr.Phrase phrase) {
            // A test such as IS JSON has no name.
            return phrase.name().startsWith("is ") ? null : phrase.name().replaceFirst(" .*", "");
        } else if (expression instanceof Expr.Field field) {
            return field.name();
        } else if (expression instanceof Expr.Subquery subquery) {
            return subqueries.apply(subquery);
        } else if (expression instanceof Expr.Cast cast) {
            return strong(cast.operand(), subqueries);
        } else if (expression instanceof Expr.Collate collate) {
            return strong(collate.operand(), subqueries);
        } else if (expression instanceof Expr.Subscript subscript) {
            return strong(subscript.operand(), subqueries);
        } else if (expression instanceof Expr.Case choice) {
            return choice.otherwise() == null ? null : strong(choice.otherwise(), subqueries);
        } else if (expression instanceof Expr.ArrayOf || expression instanceof Expr.ArrayQuery) {
            return "array";
        } else if (expression instanceof Expr.Extract) {
            return "extract";
        } else if (expression instanceof Expr.Exists) {
            return "exists";
        }
        return expression instanceof Expr.Row ? "row" : null;
    }
}
