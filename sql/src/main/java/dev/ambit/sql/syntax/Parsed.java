package dev.ambit.sql.syntax;

import com.google.common.collect.Multiset;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * A parsed text.
 *
 * @param parameters the number of each, once for each place that it stands in
 * @param rowNames the names that may stand for a whole row: any that occurs alone, or before {@code .*} in an expression
 * @param names every part of every name in an expression
 * @param lookups the calls that are named {@code matches}
 */
public record Parsed<T>(
        String text,
        T tree,
        Multiset<Integer> parameters,
        Set<String> rowNames,
        Set<String> names,
        List<Expr.Call> lookups) {
    /** The highest number of any parameter. */
    public int parameterCount() {
        return parameters.isEmpty() ? 0 : Collections.max(parameters.elementSet());
    }
}
