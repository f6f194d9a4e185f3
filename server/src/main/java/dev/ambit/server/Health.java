package dev.ambit.server;

import com.google.common.base.Suppliers;
import dev.ambit.error.AmbitException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.function.Supplier;

/** The routes for balancers and monitors. They need no sign-in, so they name no user, table or query. */
final class Health {
    private final LiveModel model;
    private final PrometheusMeterRegistry meters;

    /** However many ask, the source is asked once a second. */
    private final Supplier<Boolean> sourceAnswers =
            Suppliers.memoizeWithExpiration(this::askSource, Duration.ofSeconds(1));

    private final Supplier<Boolean> auditHasRoom =
            Suppliers.memoizeWithExpiration(this::askAudit, Duration.ofSeconds(1));

    private volatile boolean stopping;

    Health(LiveModel model, PrometheusMeterRegistry meters) {
        this.model = model;
        this.meters = meters;
        Gauge.builder("ambit.queries.running", model::runningQueries).register(meters);
        Gauge.builder(
                        "ambit.model.stale",
                        () -> model.isStale() || model.health().refusedTables() > 0 ? 1 : 0)
                .register(meters);
        Gauge.builder("ambit.tables.refused", () -> model.health().refusedTables())
                .register(meters);
        Gauge.builder("ambit.pool.active", () -> model.health().pool().active()).register(meters);
        Gauge.builder("ambit.pool.idle", () -> model.health().pool().idle()).register(meters);
        Gauge.builder("ambit.pool.waiting", () -> model.health().pool().waiting())
                .register(meters);
        Gauge.builder("ambit.pool.size", model::poolSize).register(meters);
        Gauge.builder("ambit.plan.cache.size", () -> model.health().cachedPlans())
                .register(meters);
        new JvmMemoryMetrics().bindTo(meters);
        new JvmThreadMetrics().bindTo(meters);
    }

    MeterRegistry meters() {
        return meters;
    }

    void addTo(RoutesConfig routes) {
        routes.get("/healthz", request -> request.result("ok\n"));
        routes.get("/readyz", this::ready);
        routes.get(
                "/metrics",
                request -> request.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(meters.scrape()));
    }

    void stopping() {
        stopping = true;
    }

    private void ready(Context request) {
        if (stopping) {
            notReady(request, "stopping");
        } else if (!sourceAnswers.get()) {
            notReady(request, "the source cannot be reached");
        } else if (!auditHasRoom.get()) {
            notReady(request, "the audit cannot be written");
        } else if (model.health().refusedTables() > 0) {
            request.result(
                    "ok, but the source's schema has changed, and some tables are refused until the model is loaded again\n");
        } else {
            request.result(
                    model.isStale() ? "ok, but the model's file is broken and an older model is in force\n" : "ok\n");
        }
    }

    private static void notReady(Context request, String cause) {
        request.status(HttpStatus.SERVICE_UNAVAILABLE).result(cause + "\n");
    }

    private boolean askAudit() {
        try {
            return model.engine().health().canAudit();
        } catch (AmbitException e) {
            return false;
        }
    }

    private boolean askSource() {
        try {
            model.engine().health().checkSource();
            return true;
        } catch (AmbitException e) {
            return false;
        }
    }
}
