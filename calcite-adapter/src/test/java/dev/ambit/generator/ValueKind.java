package dev.ambit.generator;

import java.util.List;

/** The types of generated values. A column's may be narrower, as {@code varchar} is than {@code TEXT}. */
public enum ValueKind {
    INT("3", "0", "1", "4", "14", "40", "7777", "NULL::int"),
    TEXT("'paid'", "'web'", "'gold'", "'secret'", "'上海'", "''", "'it''s'", "'******'", "'b***@x.com'", "NULL::text"),
    DECIMAL("1500.5", "0.0", "2.50", "9000.0", "NULL::numeric"),
    DATE("current_date", "(current_date - 2000)", "DATE '2020-02-29'", "NULL::date"),
    TIME("date_trunc('year', localtimestamp)", "(current_date - interval '90 days')", "TIMESTAMP '2020-01-01 12:00'"),
    FLOAT("0.125::float8", "0::float8"),
    JSON("'{\"rating\": 3, \"labels\": []}'::jsonb"),
    BOOL("true", "false", "NULL::bool"),
    /** A {@code text} that holds a whole number on each visible row. */
    DIGITS("'7'::text"),
    /** A {@code varchar} that holds a time on each visible row. */
    STAMP("'2020-02-29'::varchar"),
    /** Text under a collation that ignores case. No query shows it alone, since any spelling may stand for a group. */
    FOLDED("'ANN@X.COM'::text");

    /** The kinds that a query can give. The commoner ones come up more often. */
    static final List<ValueKind> WEIGHTED =
            List.of(INT, INT, INT, TEXT, TEXT, TEXT, DECIMAL, DECIMAL, DATE, TIME, FLOAT, BOOL);

    private final String literals;

    ValueKind(String... literals) {
        this.literals = String.join("\n", literals);
    }

    List<String> literals() {
        return literals.lines().toList();
    }

    /** Whether a function of it would lose what sets it apart from other text. */
    boolean isOnlyStored() {
        return this == DIGITS || this == STAMP || this == FOLDED;
    }
}
