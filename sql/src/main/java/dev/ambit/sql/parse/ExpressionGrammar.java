package dev.ambit.sql.parse;

import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.TypeName;
import org.jspecify.annotations.Nullable;

/** A dialect's operators and types. Each method reads what comes next, and leaves plain operands to {@link OperandParser}. */
public interface ExpressionGrammar {
    Expr expression();

    /** An operand that may have a sign, as the count in {@code FETCH FIRST} is. */
    Expr signedOperand();

    /** An operand with a grammar of its own, such as {@code DATE '2024-06-01'} or {@code TRIM(BOTH FROM x)}; else null. */
    @Nullable
    Expr specialOperand();

    /** The row that was just read, or the expression that it begins, such as {@code (a, b) OVERLAPS (c, d)}. */
    Expr continueRow(Expr.Row row);

    TypeName type();
}
