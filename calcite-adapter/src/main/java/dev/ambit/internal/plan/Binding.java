package dev.ambit.internal.plan;

import dev.ambit.policy.Caller;
import java.util.function.Function;
/** What one {@code ?} of a plan's SQL is given. */
public sealed interface Binding {
    /** The caller's own parameter, counted from 1. */
    record Parameter(int number) implements Binding {}

    /** A policy's value, to be sent as text of no declared type. It is never logged or shown. */
    record Policy(Function<Caller, String> value) implements Binding {}
}
