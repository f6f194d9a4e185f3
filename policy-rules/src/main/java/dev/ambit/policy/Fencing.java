package dev.ambit.policy;

/** Where the fence around a table's hidden rows must stand. */
public enum Fencing {
    /** Only where a query needs it, with the query's safe conditions inside, where they can use an index. */
    AS_NEEDED,
    /** Right on the row filter, so that nothing of the query meets a hidden row. */
    AT_SCAN,
    /** The same, and the source's planner finds no statistics through it, on which it could try an operator. */
    AT_SCAN_WITHOUT_STATISTICS
}
