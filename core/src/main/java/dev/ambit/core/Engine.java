package dev.ambit.core;

import dev.ambit.core.model.Model;
import dev.ambit.source.run.SourceSettings;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.Dialect;

/** An open model. Every entrance asks through it, so every query is planned, limited and audited alike. Thread-safe. */
public interface Engine extends AutoCloseable {
    Model model();

    Queries queries();

    Users users();

    EngineHealth health();

    AuditTrail audit();

    /** All that this user may know of the model. */
    VisibleModel visibleTo(User user);

    /** The whole policy, with all that it hides from users. It is only for the tools of those who hold the model. */
    WholePolicy policy();

    /** The source as people and language models know it, such as "MariaDB 10.11". */
    String sourceProduct();

    SourceSettings sourceSettings();

    default Dialect dialect() {
        return model().source().kind().dialect();
    }

    default ValueCodec values() {
        return model().source().kind().values();
    }

    /** Refuses new queries, and lets the running ones end. */
    void drain();

    /** Cancels what is still running. */
    @Override
    void close();
}
