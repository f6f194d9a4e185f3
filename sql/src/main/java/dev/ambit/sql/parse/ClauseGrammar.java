package dev.ambit.sql.parse;

import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.GroupBy;
import java.util.List;

/** The places at which a dialect departs from the standard's clauses. Each method reads what comes next; by default, as the standard has it. */
public interface ClauseGrammar {
    TokenReader tokens();

    /** Reads what stands between {@code SELECT} and its list. */
    default boolean isDistinct() {
        return !tokens().accept("all") && tokens().accept("distinct");
    }

    /** Whether the next token labels an output, although it is no name. */
    default boolean atOtherLabel() {
        return false;
    }

    /** Takes what stands after {@code FROM} for no table at all. */
    default boolean acceptNoTable() {
        return false;
    }

    /** Takes the word before a table that leaves out those that inherit from it. */
    default boolean acceptOnly() {
        return false;
    }

    /** Reads what may follow a table's name and alias. */
    default void finishTable() {}

    /** Takes the words of a join that is inner, and whose condition may be left out. */
    default boolean acceptLooseJoin() {
        return false;
    }

    /** Whether any items of {@code FROM} may stand in parentheses, and not only a join. */
    default boolean groupsTables() {
        return false;
    }

    /** Whether the next word is {@code VALUES}, and begins a query. */
    default boolean atValues() {
        return tokens().at("values", "(");
    }

    /** One row of {@code VALUES}. */
    default List<Expr> valuesRow(Parser parser) {
        return tokens().parenthesized(parser::expressionList);
    }

    /** Whether a select list may be empty. */
    default boolean allowsNoOutputs() {
        return true;
    }

    /** Refuses what may follow {@code WITH} and is no common table. */
    default void requireCommonTables() {}

    default GroupBy finishGroupBy(GroupBy clause) {
        return clause;
    }

    /** Whether {@code LIMIT 20, 10} gives an offset and a count. */
    default boolean limitsWithComma() {
        return false;
    }

    /** Whether {@code ORDER BY} after a query in parentheses sorts its result, and does not join its own clauses. */
    default boolean nestsClauses() {
        return false;
    }

    /** Refuses what may follow a sort key's value or direction, and is not this dialect's. */
    default void requirePlainSortKey() {}

    /** Refuses what may follow a query and is not allowed. */
    default void finishQuery() {}
}
