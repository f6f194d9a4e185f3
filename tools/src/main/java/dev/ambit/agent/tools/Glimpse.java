package dev.ambit.agent.tools;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.ambit.agent.Asker;
import dev.ambit.agent.QueryResult;
import dev.ambit.core.Answer;
import dev.ambit.core.Query;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The rules for values that a language model gets and the person does not see as a result. They are read afresh for each call, as
 * the caller, and never from a column that has a mask.
 */
final class Glimpse {
    static final int LONGEST = 50;

    private static final Pattern ADDRESS = Pattern.compile("\\w@\\w|://");

    private Glimpse() {}

    static boolean allows(VisibleTable.Column column) {
        return !column.sensitive() && column.type().valueType() != ValueType.BYTES;
    }

    static boolean hasAddress(List<String> values) {
        return values.stream().anyMatch(ADDRESS.asPredicate());
    }

    /** A column's text, just long enough to tell whether it is too long. */
    static String textOf(Dialect dialect, VisibleTable.Column column) {
        return dialect.phrases().firstCharacters(dialect.identifier(column.name()), LONGEST + 1);
    }

    /** NULL is read as empty text. */
    static List<List<String>> read(Asker asker, String sql, int mostRows, int seconds) {
        Query query = asker.query(sql, new Query.Options(mostRows, seconds, 0).withEveryMask());
        if (couldOutliveAccess(asker, query)) {
            throw new AmbitException(SqlState.UNSUPPORTED, "the values of this table are not listed")
                    .withHint("Query them with executeSql.");
        }
        List<List<String>> rows = new ArrayList<>();
        try (Answer answer = asker.run(query)) {
            while (answer.next()) {
                rows.add(Lists.transform(QueryResult.cells(answer), cell -> requireNonNullElse(cell, "")));
            }
        }
        return rows;
    }

    /** Under such a policy a stored result is checked against the source, which the words about a value cannot be. */
    private static boolean couldOutliveAccess(Asker asker, Query query) {
        return asker.log() != null
                && asker.engine().queries().explain(query).limited().stream()
                        .anyMatch(asker.clearance()::dependsOnOtherRows);
    }
}
