package dev.ambit.ledger;

import java.util.List;

/**
 * How one dialect asks the {@link Ledger}. In a form, a capital that stands alone is an expression of some {@link Stuff}, C a condition,
 * S a scalar subquery, and # an id.
 */
public interface Idiom {
    /** None if only a column or a constant can be of this stuff. */
    List<String> forms(Stuff stuff);

    List<String> safeTests();

    /** These fail on the values of a poisoned row, and on no others. */
    List<String> failingTests();

    List<String> junctions();

    /** It fails on visible rows too, with the SQLSTATE {@link #risk}. */
    String riskyTest();

    String risk();

    List<String> joins();

    /** What may stand between a value and a correlated subquery. */
    List<String> quantifiers();

    /** Joins to one column of whole numbers that is made from the tables before it. */
    default List<String> laterals() {
        return List.of();
    }

    String asWhole(String number);

    /** With a fixed number of digits. */
    String average(String number);

    /** An aggregate that has its own order. */
    String lengthOfList(String number);

    String rollup(String keys);

    String limitWithOffset();

    boolean groupsByAlias();

    boolean joinsOnSubqueries();

    /** A set operation's first operand, which has so many columns. */
    default String firstOperand(String query, int columns) {
        return query;
    }

    /** A whole query, as the server itself is asked it. */
    default String onTheCopy(String sql) {
        return sql;
    }
}
