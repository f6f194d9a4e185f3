package dev.ambit.promise;

import dev.ambit.generator.RandomQuery;
import dev.ambit.generator.schema.Variant;

/** What a {@link Property} is asked of: Ambit, or a faulty likeness of it. */
interface Subject {
    Subject AMBIT = (twins, variant, query) -> QueryOutcome.of(twins.governed(variant), query);

    QueryOutcome ask(Twins twins, Variant variant, RandomQuery query);
}
