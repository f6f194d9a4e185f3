package dev.ambit.pgwire;

import dev.ambit.core.Engine;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.Fatal;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.pgwire.protocol.Message;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.pgwire.protocol.Wire;
import dev.ambit.pgwire.session.Command;
import dev.ambit.pgwire.session.Script;
import dev.ambit.pgwire.session.Settings;
import dev.ambit.pgwire.session.Transaction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers one signed-in client's messages, by the rules of the simple and the extended protocol. */
final class Session {
    private static final String UNNAMED = "";

    private final Login login;
    private final Replies replies;
    private final Transaction transaction;
    private final ClientQueries queries;
    private final StatementsAndPortals names;
    private final Commands commands;
    private final Results results;
    private final Isolation isolation;
    private final long cancelKey;
    private Settings reported = Settings.NONE;
    private Script.Place place = Script.Place.NOWHERE;

    /** After an error in the extended protocol, all up to the next Sync is dropped. */
    private boolean skipping;

    private @Nullable Portal justRun;

    Session(Login login, Replies replies, Allowance allowance, long cancelKey) {
        this.cancelKey = cancelKey;
        this.login = login;
        this.replies = replies;
        Engine engine = login.engine();
        Settings settings = Settings.usual(
                login.name(),
                engine.model().policy().schema(),
                engine.sourceSettings().usual());
        for (Map.Entry<String, String> wish : login.settings().entrySet()) {
            settings = settings.with(wish.getKey(), wish.getValue(), engine.sourceSettings()::timeZone);
        }
        this.names = new StatementsAndPortals(login.server().model().limits().requestBytes(), allowance, login.key());
        this.isolation = new Isolation(login);
        this.transaction = new Transaction(settings, hasCommitted -> {
            names.endTransaction(hasCommitted);
            isolation.end();
        });
        this.queries = new ClientQueries(login, transaction, isolation, (int) (cancelKey >>> Integer.SIZE));
        this.commands = new Commands(login, settings, transaction, names, queries, replies);
        this.results = new Results(login, queries, transaction, names, replies);
    }

    String userKey() {
        return login.key();
    }

    void greet() {
        replies.signedIn(cancelKey);
        ready();
    }

    /** Throws only what ends the connection. */
    void answer(Message message) {
        boolean standsAlone = message instanceof Message.Query || message instanceof Message.FunctionCall;
        if (message instanceof Message.Sync) {
            skipping = false;
            ready();
        } else if (!skipping) {
            try {
                place = Script.Place.NOWHERE;
                run(message);
            } catch (AmbitException e) {
                requireInTime();
                replies.error(e, e.position().map(place::offsetOf).orElse(0));
                transaction.fail();
                skipping = !standsAlone;
            }
            if (standsAlone) {
                ready();
            }
        }
    }

    /** Follows a round of replies. While the client reads a page, the source can work on the next. */
    void useIdleTime() {
        Portal portal = justRun;
        justRun = null;
        if (portal != null && portal.isBeingPaged()) {
            queries.watching(portal.cancellation(), () -> {
                portal.rows().prefetch();
                return portal;
            });
        }
    }

    /** Stops what runs now. Any thread may call this and the next three. */
    void cancel() {
        queries.cancel();
    }

    /** Stops what runs now or later. */
    void abandon() {
        queries.abandon();
    }

    boolean holdsResult() {
        return names.holdsResult();
    }

    /** Null unless the transaction has passed the client's own limit, which ends the connection. */
    @Nullable
    AmbitException overdue() {
        return transaction.isOverdue()
                ? new AmbitException("25P04", "terminating connection due to transaction timeout")
                : null;
    }

    void close() {
        names.close();
        isolation.end();
    }

    private void run(Message message) {
        if (message instanceof Message.Query query) {
            runScript(query.sql());
        } else if (message instanceof Message.Parse parse) {
            parse(parse);
        } else if (message instanceof Message.Bind bind) {
            Prepared statement = usable(names.statement(bind.statement()));
            names.add(
                    bind.portal(),
                    new Portal(statement, statement.arguments(bind, queries), bind.resultFormats()),
                    bind.bytes());
            replies.send(Replies.Signal.BOUND);
        } else if (message instanceof Message.Describe describe) {
            describe(describe);
        } else if (message instanceof Message.Execute execute) {
            results.requireCurrent(execute.portal());
            execute(names.portal(execute.portal()), execute.mostRows());
        } else if (message instanceof Message.Close close) {
            names.remove(close.name(), close.isPortal());
            replies.send(Replies.Signal.CLOSED);
        } else if (message instanceof Message.Flush) {
            replies.flush();
        } else if (message instanceof Message.FunctionCall) {
            throw new AmbitException(SqlState.UNSUPPORTED, "functions cannot be called by their number");
        } else {
            throw Fatal.violation("you have signed in already");
        }
    }

    private void runScript(byte[] sql) {
        names.remove(UNNAMED, false);
        List<Command> script = read(sql);
        if (script.size() > 1) {
            transaction.beginScript();
        }
        for (Command command : script) {
            Portal portal = new Portal(usable(new Prepared(command)), List.of(), results.usualFormats(command));
            names.add(UNNAMED, portal, 0);
            if (command.givesRows()) {
                replies.columns(results.open(portal).columns(), portal::isBinary);
            }
            execute(portal, 0);
        }
    }

    private void parse(Message.Parse parse) {
        if (parse.name().equals(UNNAMED)) {
            names.remove(UNNAMED, false);
        }
        List<Command> statements = read(parse.sql());
        if (statements.size() > 1) {
            throw new AmbitException(SqlState.SYNTAX, "cannot insert multiple commands into a prepared statement");
        }
        Command statement = statements.get(0);
        usable(new Prepared(statement));
        Command.Select query = statement.query();
        int used = query == null ? 0 : queries.countParameters(query);
        names.add(
                parse.name(),
                new Prepared(statement, parse.types(), used, names.roomFor(parse.name())),
                parse.sql().length + 4L * parse.types().size());
        replies.send(Replies.Signal.PARSED);
    }

    private void describe(Message.Describe describe) {
        if (describe.isPortal()) {
            Portal portal = names.portal(describe.name());
            if (usable(portal.statement).command().givesRows()) {
                replies.columns(portal.statement.show(results.open(portal).columns()), portal::isBinary);
                return;
            }
        } else {
            Prepared statement = usable(names.statement(describe.name()));
            replies.parameters(statement.shape(queries).parameters());
            List<FieldDescription> columns = results.columns(statement);
            if (columns != null) {
                replies.columns(statement.show(columns), column -> false);
                return;
            }
        }
        replies.send(Replies.Signal.NO_DATA);
    }

    private void execute(Portal portal, int mostRows) {
        Command command = usable(portal.statement).command();
        if (command instanceof Command.Empty) {
            replies.send(Replies.Signal.EMPTY_QUERY);
        } else if (command.givesRows()) {
            results.open(portal);
            long sent = queries.watching(portal.cancellation(), () -> portal.sendRows(mostRows, replies));
            justRun = portal;
            if (portal.isUnfinished()) {
                replies.send(Replies.Signal.SUSPENDED);
            } else {
                replies.complete(tagOf(command, sent));
            }
        } else if (command instanceof Command.Fetch) {
            PortalRows rows = results.open(portal);
            replies.complete("MOVE " + queries.watching(portal.cancellation(), rows::skip));
        } else if (command instanceof Command.Copy copy) {
            CopyOut out = new CopyOut(copy.format(), results.open(portal), replies);
            replies.complete("COPY " + queries.watching(portal.cancellation(), out::send));
        } else if (command instanceof Command.Declare declare) {
            results.declare(declare, portal);
            replies.complete("DECLARE CURSOR");
        } else {
            replies.complete(commands.run(command));
        }
    }

    private static String tagOf(Command command, long rows) {
        if (command instanceof Command.Show || command instanceof Command.Explain) {
            return command instanceof Command.Show ? "SHOW" : "EXPLAIN";
        }
        return (command instanceof Command.Fetch ? "FETCH " : "SELECT ") + rows;
    }

    private List<Command> read(byte[] bytes) {
        String sql = Wire.text(bytes);
        place = new Script.Place(sql, 0);
        return Script.split(
                sql, login.server().model().engine().model().policy().maxSqlLength());
    }

    /** Also makes it the statement that an error is about. */
    private Prepared usable(Prepared statement) {
        place = statement.place();
        requireInTime();
        transaction.admit(statement.command());
        if (statement.command() instanceof Command.Fetch fetch) {
            results.requireCurrent(fetch.cursor());
        }
        return statement;
    }

    private void requireInTime() {
        AmbitException late = overdue();
        if (late != null) {
            throw new Fatal(late);
        }
    }

    private void ready() {
        transaction.endIfImplicit();
        transaction.settings().forEachChangeSince(reported, replies::setting);
        reported = transaction.settings();
        replies.ready(transaction.status());
    }
}
