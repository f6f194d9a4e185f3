package dev.ambit.algebra;

/** A group of types whose values compare with one another without any chance of an error. */
public enum Family {
    /** Integers, and decimals narrow enough to fit a float. */
    EXACT,
    /** Decimals of any size, which may overflow when compared with a float. */
    NUMERIC,
    FLOAT,
    /** Text in the default collation. */
    TEXT,
    /** Dates and timestamps. */
    DATETIME,
    BOOLEAN,
    UUID,
    TIME,
    INTERVAL,
    /** Each enum is a family of its own, told apart by its name. */
    ENUM,
    /** Each such type compares safely only with itself, as a decimal does that has no room for another's digits. */
    SOLE,
    /** A quoted literal or NULL, which takes its type from its context while the source parses the query. */
    UNTYPED,
    /** Any other type, and any that only the source can work out. */
    NONE;

    boolean isNumber() {
        return this == EXACT || this == NUMERIC || this == FLOAT;
    }
}
