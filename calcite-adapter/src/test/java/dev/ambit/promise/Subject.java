package dev.ambit.promise;

import dev.ambit.generator.RandomQuery;
import dev.ambit.generator.schema.Variant;

/** What a {@link Property} is asked of: Ambit, or a faulty likeness of it. */
interface Subject {
    Subject AMBIT = (twins, variant, query) -> Outcome.of(twins.governed(variant), query);

    Outcome ask(Twins twins, Variant variant, RandomQuery query);
}
