package dev.ambit.core.plan;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Mask;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.policy.Caller;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.write.Placeholder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one {@code ?} of a plan's SQL is given. */
public sealed interface Binding {
    /** The caller's own parameter, counted from 1. */
    record Parameter(int number) implements Binding {}

    /**
     * A value of a policy or of the catalog, to be sent as text of no declared type. It is never logged or shown.
     *
     * @param characters how much text of the catalog it keeps in memory
     */
    record Policy(Function<Caller, String> value, int characters) implements Binding {
        Policy(Function<Caller, String> value) {
            this(value, 0);
        }
    }

    static Binding of(Placeholder placeholder, @Nullable String hashKey, ValueCodec values) {
        if (placeholder instanceof Placeholder.Parameter parameter) {
            return new Parameter(parameter.number());
        } else if (placeholder instanceof Placeholder.Supplied supplied) {
            return new Policy(caller -> supplied.text(), supplied.text().length());
        } else if (placeholder instanceof Placeholder.PaddedKey padded) {
            String key = requireNonNull(hashKey);
            String hex = padded.inner() ? Mask.Hash.innerKey(key) : Mask.Hash.outerKey(key);
            return new Policy(caller -> hex);
        }
        PolicyValue value = ((Placeholder.Value) placeholder).value();
        return new Policy(
                value.source() == PolicyValue.Source.SOUGHT
                        ? caller -> value.name()
                        : caller -> caller.valueOf(value, values::list));
    }
}
