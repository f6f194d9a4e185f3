package dev.ambit.core;

import dev.ambit.policy.Caller;

/** Who a user is, and under which model and schema. While it stays equal, what was begun for them is still theirs to see. */
public record Standing(Caller caller, WholePolicy policy) {
    public static Standing of(Engine engine, User user) {
        return new Standing(engine.users().caller(user), engine.policy());
    }
}
