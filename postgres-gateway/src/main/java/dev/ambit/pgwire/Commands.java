package dev.ambit.pgwire;

import dev.ambit.core.Engine;
import dev.ambit.error.AmbitException;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.pgwire.session.Command;
import dev.ambit.pgwire.session.Settings;
import dev.ambit.pgwire.session.Transaction;
import java.util.List;
import java.util.Map;

/**
 * Carries out what is not a query. None of it reaches the source.
 *
 * @param atStart the settings that {@code RESET} goes back to
 */
record Commands(Login login, Settings atStart, Transaction transaction, StatementsAndPortals names, Replies replies) {
    /** Gives the command's tag. */
    String run(Command command) {
        Engine engine = login.engine();
        if (command instanceof Command.Set set) {
            String value = set.value() == null ? atStart.get(set.name()).getValue() : set.value();
            transaction.change(
                    settings -> settings.with(set.name(), value, engine.sourceSettings()::timeZone), set.isLocal());
            return set.tag();
        } else if (command instanceof Command.Savepoint savepoint) {
            return transaction.run(savepoint);
        } else if (command instanceof Command.Deallocate deallocate) {
            names.statement(deallocate.name());
            names.remove(deallocate.name(), false);
            return "DEALLOCATE";
        } else if (command instanceof Command.Begin begin) {
            warnIf(transaction.isBlock(), Transaction.IN_PROGRESS, "there is already a transaction in progress");
            transaction.begin();
            return begin.tag();
        } else if (command instanceof Command.End end) {
            warnIf(!transaction.isBlock(), Transaction.NOT_IN_PROGRESS, "there is no transaction in progress");
            return transaction.end(end);
        }
        return reset((Command.Reset) command);
    }

    PortalRows show(Command.Show show) {
        Settings settings = transaction.settings();
        if (show.name() == null) {
            return new PortalRows.Listed(
                    List.of("name", "setting", "description"),
                    settings.values().entrySet().stream()
                            .map(each -> List.of(each.getKey(), each.getValue(), ""))
                            .toList());
        }
        Map.Entry<String, String> setting = settings.get(show.name());
        return new PortalRows.Listed(List.of(setting.getKey()), List.of(List.of(setting.getValue())));
    }

    private String reset(Command.Reset reset) {
        if (reset.settings() && reset.statements() && transaction.isBlock()) {
            throw new AmbitException(Transaction.IN_PROGRESS, reset.tag() + " cannot run inside a transaction block");
        }
        if (reset.settings()) {
            transaction.change(settings -> atStart, false);
        }
        if (reset.statements()) {
            names.removeStatements();
        }
        return reset.tag();
    }

    private void warnIf(boolean condition, String sqlState, String text) {
        if (condition) {
            replies.warning(sqlState, text);
        }
    }
}
