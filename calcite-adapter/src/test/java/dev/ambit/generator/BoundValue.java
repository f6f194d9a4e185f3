package dev.ambit.generator;

import dev.ambit.testkit.random.QueryParameter;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A parameter's value. While a query is being put together, a mark such as {@code «3»} stands for it, so that a part can be
 * repeated or moved.
 *
 * @param value null for NULL
 */
record BoundValue(ValueKind kind, int jdbcType, Object value) {
    private static final Pattern MARK = Pattern.compile("«(?:([0-9]+)|=([^»]*))»");
    private static final List<BoundValue> ALL = List.of(
            new BoundValue(ValueKind.INT, Types.INTEGER, 4),
            new BoundValue(ValueKind.INT, Types.INTEGER, null),
            new BoundValue(ValueKind.INT, Types.INTEGER, 1),
            new BoundValue(ValueKind.INT, Types.INTEGER, 14),
            new BoundValue(ValueKind.TEXT, Types.VARCHAR, "paid"),
            new BoundValue(ValueKind.TEXT, Types.VARCHAR, "secret"),
            new BoundValue(ValueKind.TEXT, Types.VARCHAR, null),
            new BoundValue(ValueKind.DECIMAL, Types.NUMERIC, new BigDecimal("2.50")),
            new BoundValue(ValueKind.DECIMAL, Types.NUMERIC, null),
            new BoundValue(ValueKind.DATE, Types.DATE, LocalDate.of(2020, 2, 29)),
            new BoundValue(ValueKind.DATE, Types.DATE, null),
            new BoundValue(ValueKind.TIME, Types.TIMESTAMP, LocalDateTime.of(2021, 6, 1, 12, 0)),
            new BoundValue(ValueKind.FLOAT, Types.DOUBLE, 0.125),
            new BoundValue(ValueKind.FLOAT, Types.DOUBLE, null),
            new BoundValue(ValueKind.BOOL, Types.BOOLEAN, true),
            new BoundValue(ValueKind.BOOL, Types.BOOLEAN, null));

    static final String FOUR = ALL.get(0).mark();
    static final String NO_NUMBER = ALL.get(1).mark();

    static List<String> marks(ValueKind kind) {
        return ALL.stream()
                .filter(value -> value.kind == kind)
                .map(BoundValue::mark)
                .toList();
    }

    /** The mark of any text. */
    static String markOf(String text) {
        return "«=" + text + "»";
    }

    static List<QueryParameter> markedIn(String sql) {
        return MARK.matcher(sql)
                .results()
                .map(mark -> mark.group(1) == null
                        ? new BoundValue(ValueKind.TEXT, Types.VARCHAR, mark.group(2))
                        : ALL.get(Integer.parseInt(mark.group(1))))
                .map(bound -> new QueryParameter(bound.jdbcType, bound.value))
                .toList();
    }

    static String withQuestionMarks(String sql) {
        return MARK.matcher(sql).replaceAll("?");
    }

    private String mark() {
        return "«" + ALL.indexOf(this) + "»";
    }
}
