package dev.ambit.core.engine;

import dev.ambit.algebra.Notice;
import dev.ambit.core.plan.Binding;
import dev.ambit.core.plan.Plan;
import dev.ambit.policy.Caller;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.ValueCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query that may run, with a value for each {@code ?} of its plan. */
record Admitted(Caller caller, RollupWatch.Settled settled, List<@Nullable Argument> arguments) {
    static Admitted of(ValueCodec values, Caller caller, RollupWatch.Settled settled, List<@Nullable Argument> given) {
        Plan plan = settled.plan();
        List<@Nullable Argument> arguments = new ArrayList<>(plan.bindings().size());
        for (Binding binding : plan.bindings()) {
            if (binding instanceof Binding.Policy policy) {
                arguments.add(values.untyped(policy.value().apply(caller)));
            } else {
                int number = ((Binding.Parameter) binding).number();
                arguments.add(number <= given.size() ? given.get(number - 1) : null);
            }
        }
        return new Admitted(caller, settled, arguments);
    }

    Plan plan() {
        return settled.plan();
    }

    List<Notice> notices() {
        return settled.notices().isEmpty()
                ? plan().notices()
                : Stream.concat(plan().notices().stream(), settled.notices().stream())
                        .toList();
    }
}
