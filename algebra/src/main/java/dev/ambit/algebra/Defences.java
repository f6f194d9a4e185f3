package dev.ambit.algebra;

/**
 * What the barrier can count on in one kind of database.
 *
 * @param hasGate whether the source can be made to evaluate something before it reads any row: see {@link Gate}
 * @param fencesStoreRows whether a fence's rows are computed once, into a temporary table. Nothing inside it may then read the row
 *     of a query around it, or be {@link Trait#ROUNDED}
 * @param readsKeyedRowsEarly whether the planner reads a row that is named by its key, and tries conditions on it, before the query runs
 */
public record Defences(boolean hasGate, boolean fencesStoreRows, boolean readsKeyedRowsEarly) {
    /** A gate, and fences that pass their rows straight on. */
    public static final Defences ALL = new Defences(true, false, false);
}
