package dev.ambit.server;

import dev.ambit.core.AuditTrail;
import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Throttle;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Counts failed sign-ins, and audits them. Anybody can fail as often as they like, so past a bound only their number is recorded. Thread-safe. */
public final class FailedSignIns {
    private static final int PER_ADDRESS_AND_MINUTE = 10;
    private static final int PER_MINUTE = 60;

    private final Supplier<AuditTrail> audit;
    private final MeterRegistry meters;
    private final Throttle throttle = new Throttle();
    private final AtomicLong omitted = new AtomicLong();

    FailedSignIns(Supplier<AuditTrail> audit, MeterRegistry meters) {
        this.audit = audit;
        this.meters = meters;
    }

    void note(Credentials credentials, String entrance, Origin.Remote remote, AmbitException error) {
        meters.counter("ambit.signin.failures", "sqlstate", error.sqlState()).increment();
        if (throttle.admits(remote.address(), PER_ADDRESS_AND_MINUTE) && throttle.admits("all", PER_MINUTE)) {
            audit.get().signInFailed(credentials.name(), entrance, remote, error.sqlState());
        } else {
            omitted.incrementAndGet();
        }
    }

    void recordOmitted() {
        long count = omitted.getAndSet(0);
        if (count > 0) {
            audit.get().signInsOmitted(count);
        }
    }
}
