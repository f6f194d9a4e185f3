package dev.ambit.generator.schema;

/** What some roles see of a cell, from the least to the most. */
enum Sight {
    NOTHING,
    MASK,
    VALUE
}
