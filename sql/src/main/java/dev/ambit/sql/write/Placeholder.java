package dev.ambit.sql.write;

import dev.ambit.algebra.PolicyValue;

/** What a {@code ?} in the written SQL stands for. */
public sealed interface Placeholder {
    /** The caller's own parameter, counted from 1. */
    record Parameter(int number) implements Placeholder {}

    /** One of the caller's values, which a policy needs. */
    record Value(PolicyValue value) implements Placeholder {}

    /** The hash key, padded for the inner or the outer hash, in hex. */
    record PaddedKey(boolean inner) implements Placeholder {}

    /** Data that Ambit supplies in place of the source's own catalog, as the text of a value of this type. */
    record Supplied(String type, String text) implements Placeholder {}
}
