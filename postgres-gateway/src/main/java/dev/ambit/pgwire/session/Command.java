package dev.ambit.pgwire.session;

import org.jspecify.annotations.Nullable;

/** One statement of a client's. A {@code tag} is what PostgreSQL answers to it. */
public sealed interface Command {
    default boolean givesRows() {
        return this instanceof Select || this instanceof Show;
    }

    /** Anything that is none of the others. The pipeline refuses it unless it is a query. */
    record Select(String sql) implements Command {}

    record Empty() implements Command {}

    /** A null {@code value} is the one that the connection began with. */
    record Set(String name, @Nullable String value, boolean isLocal, String tag) implements Command {}

    /** A null {@code name} stands for all. */
    record Show(@Nullable String name) implements Command {}

    record Begin(String tag) implements Command {}

    record End(boolean commits, boolean chains) implements Command {}

    record Savepoint(Action action, String name) implements Command {
        /** Each is named by its tag. */
        public enum Action {
            SAVEPOINT,
            RELEASE,
            ROLLBACK
        }
    }

    record Deallocate(String name) implements Command {}

    /** Drops all changes of settings, all named statements, both, or what Ambit never keeps. */
    record Reset(boolean settings, boolean statements, String tag) implements Command {}
}
