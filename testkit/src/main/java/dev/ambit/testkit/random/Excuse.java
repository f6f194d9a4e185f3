package dev.ambit.testkit.random;

/** Why a comparison proved nothing. A run fails if any reason takes more than its share of a property's comparisons. */
enum Excuse {
    TIMEOUT(0.2, "it timed out"),
    NOT_RUNNABLE(1, "the source cannot run it on any data"),
    VISIBLE_ERROR(4, "one side met an error that the query can raise on visible rows alone"),
    SCALE(0.2, "of equal numbers such as 1.5 and 1.50, another one stood for a group"),
    MISSORTED(0.2, "the source itself answers it differently under another plan, and Ambit gave that answer"),
    REPEATED_KEY(1.5, "Ambit refused to trust a key that the source does not keep unique");

    final double mostPercent;
    final String reason;

    Excuse(double mostPercent, String reason) {
        this.mostPercent = mostPercent;
        this.reason = reason;
    }
}
