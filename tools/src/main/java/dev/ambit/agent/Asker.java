package dev.ambit.agent;

import dev.ambit.agent.access.AccessLog;
import dev.ambit.agent.access.Clearance;
import dev.ambit.core.Answer;
import dev.ambit.core.Engine;
import dev.ambit.core.EngineSource;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.model.Limits;
import dev.ambit.policy.Caller;
import dev.ambit.source.run.Stop;
import org.jspecify.annotations.Nullable;

/**
 * Who asks. It is fixed when a request arrives, and travels beside whatever a language model says.
 *
 * @param log null unless the answers are to be stored
 */
public record Asker(
        EngineSource engines,
        Origin origin,
        Stop stop,
        @Nullable AccessLog log) {
    public Asker(EngineSource engines, Origin origin, Stop stop) {
        this(engines, origin, stop, null);
    }

    public Asker(EngineSource engines, Origin origin) {
        this(engines, origin, new Stop());
    }

    public Asker about(Origin.Topic topic) {
        return new Asker(engines, origin.about(topic), stop, log);
    }

    public Asker noting(AccessLog access) {
        return new Asker(engines, origin, stop, access);
    }

    public Engine engine() {
        return engines.engine();
    }

    public Caller caller() {
        return engine().users().caller(origin.user());
    }

    public Clearance clearance() {
        return Clearance.of(engine(), origin.user());
    }

    public VisibleModel model() {
        return engine().visibleTo(origin.user());
    }

    public Query query(String sql, Query.Options options) {
        return Query.of(origin, sql, options);
    }

    public Answer run(Query query) {
        return log == null
                ? engine().queries().run(query, stop.nextQuery())
                : log.run(engine(), query, stop.nextQuery());
    }

    /** The most rows of a result that a person or a model is shown. */
    public long previewRows() {
        Limits limits = engine().model().limits();
        return Math.min(limits.previewRows(), limits.maxRows());
    }
}
