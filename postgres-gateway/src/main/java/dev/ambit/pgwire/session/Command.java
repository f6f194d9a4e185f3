package dev.ambit.pgwire.session;

import dev.ambit.sql.syntax.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a client's. A {@code tag} is what PostgreSQL answers to it. */
public sealed interface Command {
    default boolean givesRows() {
        return this instanceof Select
                || this instanceof Show
                || this instanceof Execute
                || this instanceof Explain
                || (this instanceof Fetch fetch && !fetch.isMove());
    }

    /** The query in it that takes the statement's parameters; null if there is none. */
    default @Nullable Select query() {
        return null;
    }

    /**
     * Anything that is none of the others. The pipeline refuses it unless it is a query.
     *
     * @param place where the client's text has it
     * @param assignments its calls of {@code set_config}
     */
    record Select(String sql, Script.Place place, List<Assignment> assignments) implements Command {
        /** One that the gateway has written. */
        static Select own(String sql) {
            return new Select(sql, Script.Place.NOWHERE, List.of());
        }

        @Override
        public Select query() {
            return this;
        }
    }

    /** {@code value} is a string, or a parameter. */
    record Assignment(String name, Token value, boolean isLocal) {}

    record Empty() implements Command {}

    /** A null {@code value} is the one that the connection began with. */
    record Set(String name, @Nullable String value, boolean isLocal, String tag) implements Command {}

    /** A null {@code name} stands for all. */
    record Show(@Nullable String name) implements Command {}

    /** A null {@code isolation} is the session's. */
    record Begin(@Nullable String isolation, String tag) implements Command {}

    record End(boolean commits, boolean chains) implements Command {}

    record Savepoint(Action action, String name) implements Command {
        /** Each is named by its tag. */
        public enum Action {
            SAVEPOINT,
            RELEASE,
            ROLLBACK
        }
    }

    /** {@code types} are oids, and 0 leaves one open. */
    record Prepare(String name, List<Integer> types, Select body) implements Command {}

    /** Each argument is an expression. */
    record Execute(String name, List<String> arguments) implements Command {
        @Override
        public @Nullable Select query() {
            return arguments.isEmpty() ? null : row(arguments);
        }

        /** The query whose one row holds these values. */
        public static Select row(List<String> values) {
            return Select.own("VALUES (" + String.join(", ", values) + ")");
        }
    }

    record Deallocate(String name) implements Command {}

    record Declare(
            String name,
            boolean isBinary,
            boolean scrolls,
            boolean isHeld,
            @Override Select query) implements Command {}

    /** A {@code count} below zero goes backward, or counts from the end. */
    record Fetch(String cursor, Step step, long count, boolean isMove) implements Command {
        public static final long ALL = Long.MAX_VALUE;

        /** Whether it gives each of so many rows, or just the one that lies so far from the start or from here. */
        public enum Step {
            EACH,
            ABSOLUTE,
            RELATIVE
        }
    }

    /** A null {@code cursor} stands for all. */
    record Close(@Nullable String cursor) implements Command {}

    /** {@code table} is null if a query is copied. Otherwise {@code query} reads it, for as long as nothing is known of it. */
    record Copy(@Override Select query, @Nullable CopiedTable table, CopyFormat format) implements Command {}

    record Explain(@Override Select query, boolean isJson) implements Command {}

    /** Drops all changes of settings, all named statements, both with the cursors, or what Ambit never keeps. */
    record Reset(boolean settings, boolean statements, String tag) implements Command {}
}
