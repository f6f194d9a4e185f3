package dev.ambit.testkit.random;

import dev.ambit.testkit.database.QueryOutcome;

/** What a {@link Property} is asked of: Ambit, or a faulty likeness of it. */
interface Subject {
    Subject AMBIT = (twins, variant, query) -> query.runOn(twins.server(), twins.governed(variant));

    QueryOutcome ask(Twins twins, Variant variant, RandomQuery query);
}
