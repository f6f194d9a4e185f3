package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Variant;

/**
 * One stored value of a visible row in each database; null is NULL.
 *
 * @param reduced what the copy is made from, by way of the column's mask
 */
record Cell(String calm, String poisoned, String reduced) {
    Cell(String calm, String poisoned) {
        this(calm, poisoned, calm);
    }

    static Cell same(String value) {
        return new Cell(value, value);
    }

    String in(Variant variant) {
        return switch (variant) {
            case CALM, BARE -> calm;
            case POISONED -> poisoned;
            case REDUCED -> reduced;
        };
    }
}
