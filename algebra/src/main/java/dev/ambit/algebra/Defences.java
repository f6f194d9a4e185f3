package dev.ambit.algebra;

/**
 * What the barrier can count on in one kind of database.
 *
 * @param hasGate whether the source can be made to evaluate something before it reads any row: see {@link Gate}
 * @param readsKeyedRowsEarly whether the planner reads a row that is named by its key, and tries conditions on it, before the query runs
 */
public record Defences(boolean hasGate, Fence fence, boolean readsKeyedRowsEarly) {
    /** A gate, and fences that pass their rows straight on. */
    public static final Defences ALL = new Defences(true, Fence.STREAMING, false);

    /** How the source runs a {@link Barrier}. Only inside the first kind may anything read the row of a query around it. */
    public enum Fence {
        /** It passes its rows straight on. */
        STREAMING,
        /** Its rows are computed once, into a temporary table. Nothing inside it may be {@link Trait#ROUNDED}. */
        STORING,
        /**
         * It runs wherever its rows are, and the planner may move any expression into it but one that has an
         * {@link Operators#OPAQUE} operand. So each call that can fail needs such an operand, its <i>anchor</i>.
         */
        POROUS
    }

    public boolean needsAnchors() {
        return fence == Fence.POROUS;
    }
}
