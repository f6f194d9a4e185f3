package dev.ambit.core.engine;

import dev.ambit.error.AmbitException;
import dev.ambit.source.run.SourceCursor;

/** What holds one of the pool's connections for a user: a query, or a snapshot. Any thread may call it. */
interface Holding {
    SourceCursor.Phase phase();

    /** A number that grows while it is in use. It may be a little behind. */
    long progress();

    /** Ends it since it is not being used. Its user is told the reason. */
    void abandon(String reason);

    /** Ends it with an error, and gives that in a form that is fit for the user. */
    AmbitException fail(Throwable cause);
}
