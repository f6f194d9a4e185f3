package dev.ambit.testkit.random;

import dev.ambit.testkit.database.QueryOutcome;

/** What a {@link Property} is asked of: Ambit, or a faulty likeness of it. */
interface Subject {
    Subject AMBIT = (twins, variant, user, query) -> query.runOn(
            twins.server(), twins.governed(variant, twins.addedUsers().toAsk(user, query)));

    QueryOutcome ask(Twins twins, Variant variant, String user, RandomQuery query);

    /** As the schema's own caller. */
    default QueryOutcome ask(Twins twins, Variant variant, RandomQuery query) {
        return ask(twins, variant, RandomSchema.USER, query);
    }
}
