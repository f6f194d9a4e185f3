package dev.ambit.policy.lineage;

/** What a query does with a value, other than show it. */
public enum Use {
    FILTER("a filter"),
    JOIN("a join"),
    GROUPING("a grouping"),
    SORT("a sort"),
    AGGREGATE("an aggregate"),
    WINDOW("a window function");

    private final String description;

    Use(String description) {
        this.description = description;
    }

    String description() {
        return description;
    }
}
