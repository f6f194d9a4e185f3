package dev.ambit.core.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.primitives.Ints;
import dev.ambit.core.QueryObserver;
import dev.ambit.policy.Access;
import java.util.function.Supplier;

/**
 * The plans of one model. A plan is shared by all who send the same request with the same kind of access, which is all
 * that it depends on. Another version of the model has another planner, and so another cache.
 */
final class PlanCache {
    private record Key(Request request, Access.Kind kind) {}

    private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 128L << 20);
    private static final int BYTES_PER_PLAN = 2048;

    /** Besides its text, a plan keeps the place of each expression in it. */
    private static final int BYTES_PER_CHARACTER = 12;

    private final Cache<Key, Plan> plans = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .weigher(PlanCache::bytes)
            .executor(Runnable::run)
            .build();

    /** Planning holds no lock, so that one caller's huge query cannot stall another's. Refusals are not kept. */
    Plan get(Request request, Access.Kind kind, Supplier<Plan> planning, QueryObserver observer) {
        long start = System.nanoTime();
        Key key = new Key(request, kind);
        Plan cached = plans.getIfPresent(key);
        Plan plan = cached;
        if (plan == null) {
            plan = planning.get();
            plans.put(key, plan);
        }
        observer.planned(cached != null, System.nanoTime() - start);
        return plan;
    }

    long size() {
        return plans.estimatedSize();
    }

    private static int bytes(Key key, Plan plan) {
        long text = (long) key.request().sql().length() + plan.sql().length();
        long values = plan.bindings().stream()
                .mapToLong(binding -> binding instanceof Binding.Policy own ? own.characters() : 0)
                .sum();
        return Ints.saturatedCast(BYTES_PER_PLAN + BYTES_PER_CHARACTER * text + Character.BYTES * values);
    }
}
