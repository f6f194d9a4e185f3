package dev.ambit.postgres.grammar;

import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Token;
import java.util.Set;

/** How tightly PostgreSQL's operators bind, from the loosest to the tightest. */
enum Precedence {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    /** {@code BETWEEN}, {@code IN}, {@code LIKE} and their kin. */
    MATCH,
    /** Every symbol without a level of its own, such as {@code ||} and {@code ->>}. */
    OTHER,
    ADDITIVE,
    MULTIPLICATIVE,
    POWER,
    TIME_ZONE,
    COLLATE,
    SIGN,
    CAST;

    private static final Set<String> MATCHES = Set.of("between", "in", "like", "ilike", "similar");

    /** The level of the operator that comes next, after an operand; {@link #NONE} if none does. */
    static Precedence next(TokenReader tokens) {
        Token token = tokens.peek();
        if (token.type() == Token.Type.OPERATOR) {
            return ofSymbol(token.text());
        } else if (token.type() != Token.Type.WORD) {
            return token.is("::") ? CAST : NONE;
        }
        Token after = tokens.peek(1);
        Precedence level = switch (token.text()) {
            case "or" -> OR;
            case "and" -> AND;
            case "is", "isnull", "notnull" -> IS;
            case "not" -> after.isAnyOf(MATCHES) ? MATCH : NONE;
            case "operator" -> after.is("(") ? OTHER : NONE;
            case "at" -> after.is("time") || after.is("local") ? TIME_ZONE : NONE;
            case "collate" -> COLLATE;
            default -> token.isAnyOf(MATCHES) ? MATCH : NONE;
        };
        boolean isLabel = !token.isAnyOf(PostgresKeywords.NEED_AS) && (after.is(",") || after.is("from"));
        return isLabel ? NONE : level;
    }

    static Precedence ofSymbol(String symbol) {
        return switch (symbol) {
            case "=", "<>", "<", "<=", ">", ">=" -> COMPARISON;
            case "+", "-" -> ADDITIVE;
            case "*", "/", "%" -> MULTIPLICATIVE;
            case "^" -> POWER;
            default -> OTHER;
        };
    }

    boolean isTighterThan(Precedence other) {
        return compareTo(other) > 0;
    }

    /** Whether {@code a op b op c} means {@code (a op b) op c}, and is no syntax error. */
    boolean associates() {
        return this != IS && this != COMPARISON && this != MATCH;
    }

    /** Whether it is spelled in words, and so cannot stand bare before the {@code AND} of {@code BETWEEN}. */
    boolean isWordy() {
        return compareTo(IS) <= 0 || this == MATCH || this == TIME_ZONE || this == COLLATE;
    }
}
