package dev.ambit.generator;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A value that the caller may look for with {@code MATCHES}. The copy lacks the stored values, so there a call is spelled as a
 * test of the row's id. While a query is being put together, it holds both spellings: {@code ⟦for Ambit‖for the copy⟧}.
 *
 * @param column as SQL spells it
 * @param idsFound of the rows on which the call is true
 */
public record SeenLookup(String column, String value, boolean isText, List<String> idsFound) {
    private static final Pattern BOTH = Pattern.compile("⟦([^‖]*)‖([^⟧]*)⟧");

    static String forAmbit(String sql) {
        return BOTH.matcher(sql).replaceAll("$1");
    }

    static String forTheCopy(String sql) {
        return BOTH.matcher(sql).replaceAll("$2");
    }

    /** {@code inQuery} gives the name that one of the table's columns has in the query. */
    String call(UnaryOperator<String> inQuery, boolean withParameter) {
        String sought = withParameter && isText ? BoundValue.markOf(value) : "'" + value.replace("'", "''") + "'";
        return "⟦MATCHES(%s, %s)‖((%s = ANY ('{%s}') AND %s IS NOT NULL) IS TRUE)⟧"
                .formatted(inQuery.apply(column), sought, inQuery.apply("\"id\""), String.join(",", idsFound), sought);
    }
}
