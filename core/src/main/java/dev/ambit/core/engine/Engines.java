package dev.ambit.core.engine;

import com.google.common.collect.Multiset;
import dev.ambit.core.Accounts;
import dev.ambit.core.Engine;
import dev.ambit.core.QueryObserver;
import dev.ambit.core.RollupScript;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.RollupModel;
import dev.ambit.core.plan.Planner;
import dev.ambit.core.plan.RollupAdvice;
import dev.ambit.source.Database;
import dev.ambit.source.catalog.Inspector;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens models. Each is checked against its source first. */
public final class Engines {
    private Engines() {}

    public static Engine open(Model model) {
        return open(model, model.source().connect(), null);
    }

    /** Without {@code hostAccounts}, the model's own queries are the directory. */
    public static Engine open(Model model, Database source, @Nullable Accounts hostAccounts) {
        return new OpenEngine(model, source, hostAccounts, Running.UNLIMITED, QueryObserver.NONE);
    }

    /** For a server, on which no user may hold the whole pool. */
    public static Engine openForMany(Model model, int queriesPerUser, QueryObserver observer) {
        return new OpenEngine(model, model.source().connect(), null, queriesPerUser, observer);
    }

    /** Only binds the model, whatever the inspector's account may do. */
    public static WholePolicy policyOf(Model model, Inspector inspector) {
        return Planner.open(model, inspector);
    }

    public static RollupScript rollupScript(Model model) {
        return RollupScripts.of(model);
    }

    /** Rollups that would answer some of these queries, each with the number that it would answer. The most useful come first. */
    public static Map<RollupModel, Integer> suggestRollups(Model model, Multiset<String> queries) {
        return model.source().connect().inspect(inspector -> RollupAdvice.of(model, inspector, queries));
    }
}
