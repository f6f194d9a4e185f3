package dev.ambit.pgwire;

import dev.ambit.core.Origin;
import dev.ambit.core.Snapshot;
import dev.ambit.core.Standing;
import org.jspecify.annotations.Nullable;

/** The snapshot of a {@code REPEATABLE READ} transaction. Its first query takes it. */
final class Isolation {
    private record Taken(Snapshot snapshot, Standing standing) {}

    private final Login login;
    private @Nullable Taken taken;
    private boolean isOutdated;

    Isolation(Login login) {
        this.login = login;
    }

    Snapshot snapshot(Origin origin) {
        if (taken == null) {
            Standing standing = login.standing();
            taken = new Taken(login.engine().queries().snapshot(origin), standing);
        }
        Snapshot snapshot = taken.snapshot();
        requireCurrent();
        return snapshot;
    }

    /** Once it has failed, it does so until the transaction ends. */
    void requireCurrent() {
        if (taken != null) {
            isOutdated |= !taken.standing().equals(login.standing());
            if (isOutdated) {
                taken.snapshot().close();
                throw Login.changed("transaction");
            }
            taken.snapshot().requireOpen();
        }
    }

    void end() {
        if (taken != null) {
            taken.snapshot().close();
        }
        taken = null;
        isOutdated = false;
    }
}
