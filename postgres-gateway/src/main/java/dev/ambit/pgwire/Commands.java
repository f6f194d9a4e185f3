package dev.ambit.pgwire;

import dev.ambit.core.Engine;
import dev.ambit.error.AmbitException;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.pgwire.session.Command;
import dev.ambit.pgwire.session.Settings;
import dev.ambit.pgwire.session.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * Carries out what gives no rows and starts no query.
 *
 * @param atStart the settings that {@code RESET} goes back to
 */
record Commands(
        Login login,
        Settings atStart,
        Transaction transaction,
        StatementsAndPortals names,
        ClientQueries queries,
        Replies replies) {
    /** Gives the command's tag. */
    String run(Command command) {
        Engine engine = login.engine();
        if (command instanceof Command.Set set) {
            String value = set.value() == null ? atStart.get(set.name()).getValue() : set.value();
            transaction.change(
                    settings -> settings.with(set.name(), value, engine.sourceSettings()::timeZone), set.isLocal());
            return set.tag();
        } else if (command instanceof Command.Savepoint savepoint) {
            String tag = transaction.run(savepoint);
            if (savepoint.action() == Command.Savepoint.Action.ROLLBACK) {
                names.closeCursors(transaction.numberOf(savepoint.name()));
            }
            return tag;
        } else if (command instanceof Command.Prepare prepare) {
            prepare(prepare);
            return "PREPARE";
        } else if (command instanceof Command.Close close) {
            return close(close.cursor());
        } else if (command instanceof Command.Deallocate deallocate) {
            names.statement(deallocate.name());
            names.remove(deallocate.name(), false);
            return "DEALLOCATE";
        } else if (command instanceof Command.Begin begin) {
            warnIf(transaction.isBlock(), Transaction.IN_PROGRESS, "there is already a transaction in progress");
            transaction.begin(begin.isolation());
            return begin.tag();
        } else if (command instanceof Command.End end) {
            warnIf(!transaction.isBlock(), Transaction.NOT_IN_PROGRESS, "there is no transaction in progress");
            return transaction.end(end);
        }
        return reset((Command.Reset) command);
    }

    /** As in PostgreSQL, a mistake in the query shows at once. */
    private void prepare(Command.Prepare prepare) {
        Prepared statement = new Prepared(
                prepare.body(),
                prepare.types(),
                queries.countParameters(prepare.body()),
                names.roomFor(prepare.name()));
        names.add(prepare.name(), statement, prepare.body().sql().length() + 1L);
        try {
            statement.shape(queries);
        } catch (AmbitException e) {
            names.remove(prepare.name(), false);
            throw e;
        }
    }

    private String close(@Nullable String cursor) {
        if (cursor == null) {
            names.closeCursors(0);
            return "CLOSE CURSOR ALL";
        }
        // Unlike the protocol's Close, the command fails if there is none.
        names.declaredCursor(cursor);
        names.remove(cursor, true);
        return "CLOSE CURSOR";
    }

    private String reset(Command.Reset reset) {
        if (reset.settings() && reset.statements() && transaction.isBlock()) {
            throw new AmbitException(Transaction.IN_PROGRESS, reset.tag() + " cannot run inside a transaction block");
        }
        if (reset.settings()) {
            transaction.reset(atStart);
        }
        if (reset.statements()) {
            names.removeStatements();
        }
        if (reset.settings() && reset.statements()) {
            names.closeCursors(0);
        }
        return reset.tag();
    }

    private void warnIf(boolean condition, String sqlState, String text) {
        if (condition) {
            replies.warning(sqlState, text);
        }
    }
}
