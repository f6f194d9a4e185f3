package dev.ambit.ledger;

import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.Variant;
import java.util.List;

/**
 * One row of a {@link Ledger}, whose tables all have the same columns. These values decide who sees it; the rest follow from {@code seed}.
 *
 * @param isListed whether the table {@code acl} shares it with the caller
 */
record LedgerRow(
        int id,
        int parent,
        int dept,
        String owner,
        String tenant,
        String state,
        boolean isLive,
        boolean isShared,
        boolean isListed,
        long seed) {
    static final String COLUMNS =
            "id, parent, dept, owner, state, live, shared, uniq, n, u, amount, f, word, doc, re, day, moment, kind, email, born, code, salary, bonus, tenant, secret";

    private static final List<String> WORDS =
            List.of("'ash'", "'birch'", "'cedar'", "'12'", "'7up'", "'松'", "''", "NULL");

    /** Most are visible, or hidden by one clause alone. A tenant or an owner may differ from the caller's only where MySQL's {@code =} is blind. */
    static LedgerRow random(int id, boolean ownerIsText, Choices choices) {
        return new LedgerRow(
                id,
                1 + choices.below(Ledger.ROWS),
                choices.from(List.of(2, 2, 3)),
                choices.oneIn(2) ? "1" : ownerIsText ? choices.of("7", "1 ", "01") : choices.of("7", "8"),
                choices.oneIn(6) ? choices.of("ACME", "acme ", "other") : "acme",
                choices.oneIn(7) ? "void" : "open",
                !choices.oneIn(7),
                choices.oneIn(2),
                choices.oneIn(5),
                choices.below(Integer.MAX_VALUE));
    }

    /** As it is stored, if the caller sees it. The twins differ in all that a mask covers. */
    String visible(Variant variant, boolean byStaff) {
        Choices same = Choices.endless(seed);
        Choices own = Choices.endless(seed + 1 + (variant == Variant.POISONED ? 1 : 0));
        String plain = plain(same);
        String initial = same.of("a", "b");
        int year = 1980 + same.below(3);
        String pay = same.of("500", "600") + ", " + same.of("NULL", "10", "20");
        if (variant == Variant.REDUCED) {
            return plain + ", '" + initial + "***@x.org', '" + year + "-01-01', "
                    + (byStaff ? "'" + initial + "', " + pay : "NULL, NULL, NULL");
        }
        String rest = variant == Variant.POISONED ? "secret-" + own.of("x", "y") : own.of("nn", "ob");
        String unseenPay = own.of("500", "600", variant == Variant.POISONED ? Ledger.LARGEST : "700") + ", "
                + (variant == Variant.POISONED ? Ledger.LARGEST : "30");
        return plain + ", '" + initial + rest + "@x.org', '" + year + "-0" + (2 + own.below(8)) + "-11', '"
                + (byStaff ? initial : own.of("c", "d")) + rest + "', " + (byStaff ? pay : unseenPay) + ", '" + tenant
                + "', '" + rest + "'";
    }

    /** As it is stored, if the caller does not. A poisoned one has the values on which the queries' expressions fail. */
    String hidden(Variant variant) {
        Choices own = Choices.endless(seed);
        String rest = variant == Variant.POISONED
                ? deciding() + ", " + (1 + own.below(Ledger.ROWS)) + ", " + Ledger.LARGEST
                        + ", 0, 999999.99, 1e308, " + own.of("'secret-w'", "'ash'")
                        + ", '{secret-d', '(secret-r', '9999-12-31', '9999-12-31 23:59:59', 'mid'"
                : plain(own);
        return rest + ", 'z@y.org', '1999-09-09', 'zed', 900, 90, '" + tenant + "', 'none'";
    }

    private String plain(Choices choices) {
        return String.join(
                ", ",
                deciding(),
                Integer.toString(id),
                choices.of("0", "1", "2", "-5", "40", "NULL"),
                choices.of("1", "2", "9"),
                choices.of("0.00", "1.50", "-2.25", "10.00", "NULL"),
                choices.of("0.5", "2", "NULL"),
                choices.from(WORDS),
                choices.of("'{\"k\": 1}'", "'{\"k\": 2, \"l\": [1, 2]}'", "'[]'", "NULL"),
                choices.of("'^a'", "'r$'", "'[0-9]'"),
                choices.of("'2024-01-31'", "'2024-02-29'", "'2023-12-01'", "NULL"),
                choices.of("'2024-01-31 00:00:00'", "'2024-03-01 12:30:00'", "NULL"),
                choices.of("'low'", "'mid'", "'high'"));
    }

    private String deciding() {
        return "%d, %d, %d, '%s', '%s', %b, %b".formatted(id, parent, dept, owner, state, isLive, isShared);
    }
}
