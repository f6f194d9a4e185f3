package dev.ambit.testkit.random;

/** The databases of one schema. */
public enum Variant {
    /** What is hidden looks like what is visible. */
    CALM,
    /** What is hidden has values on which the generated expressions fail. Each such text begins with "secret". */
    POISONED,
    /** The calm one without its hidden rows, which tells whether an error can come from the visible ones. */
    BARE,
    /** Only what the caller may see. */
    REDUCED
}
