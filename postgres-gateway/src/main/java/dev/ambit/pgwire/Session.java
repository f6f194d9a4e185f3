package dev.ambit.pgwire;

import dev.ambit.core.Engine;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.Fatal;
import dev.ambit.pgwire.protocol.Message;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.pgwire.protocol.Wire;
import dev.ambit.pgwire.session.Command;
import dev.ambit.pgwire.session.Script;
import dev.ambit.pgwire.session.Settings;
import dev.ambit.pgwire.session.Transaction;
import java.util.List;
import java.util.Map;

/** Answers one signed-in client's messages, by the rules of the simple and the extended protocol. */
final class Session {
    private static final String UNNAMED = "";

    private final Login login;
    private final Replies replies;
    private final Transaction transaction;
    private final ClientQueries queries;
    private final StatementsAndPortals names;
    private final Commands commands;
    private Settings reported = Settings.NONE;
    private Script.Place place = Script.Place.NOWHERE;

    /** After an error in the extended protocol, all up to the next Sync is dropped. */
    private boolean skipping;

    Session(Login login, Replies replies, Allowance allowance) {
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
        this.transaction = new Transaction(settings, names::closePortals);
        this.queries = new ClientQueries(login, transaction::settings);
        this.commands = new Commands(login, settings, transaction, names, replies);
    }

    String userKey() {
        return login.key();
    }

    void greet(long cancelKey) {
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
                replies.error(e, e.position().map(place::offsetOf).orElse(0));
                transaction.fail();
                skipping = !standsAlone;
            }
            if (standsAlone) {
                ready();
            }
        }
    }

    /** Stops what runs now. Any thread may call this and the next two. */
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

    void close() {
        names.close();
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
        for (Script.Statement statement : read(sql)) {
            Portal portal = new Portal(usable(new Prepared(statement)), List.of(), List.of());
            names.add(UNNAMED, portal, 0);
            if (statement.command().givesRows()) {
                replies.columns(open(portal).columns(), portal::isBinary);
            }
            execute(portal, 0);
        }
    }

    private void parse(Message.Parse parse) {
        if (parse.name().equals(UNNAMED)) {
            names.remove(UNNAMED, false);
        }
        List<Script.Statement> statements = read(parse.sql());
        if (statements.size() > 1) {
            throw new AmbitException(SqlState.SYNTAX, "cannot insert multiple commands into a prepared statement");
        }
        Script.Statement statement = statements.get(0);
        usable(new Prepared(statement));
        int used = statement.command() instanceof Command.Select select ? queries.countParameters(select.sql()) : 0;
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
                replies.columns(portal.statement.show(open(portal).columns()), portal::isBinary);
                return;
            }
        } else {
            Prepared statement = usable(names.statement(describe.name()));
            ClientQueries.Shape shape = statement.shape(queries);
            replies.parameters(shape.parameters());
            if (statement.command().givesRows()) {
                replies.columns(
                        statement.show(
                                statement.command() instanceof Command.Show show
                                        ? commands.show(show).columns()
                                        : shape.columns()),
                        column -> false);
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
            open(portal);
            long sent = queries.watching(portal.cancellation, () -> portal.sendRows(mostRows, replies));
            if (portal.isUnfinished()) {
                replies.send(Replies.Signal.SUSPENDED);
            } else {
                replies.complete(command instanceof Command.Show ? "SHOW" : "SELECT " + sent);
            }
        } else {
            replies.complete(commands.run(command));
        }
    }

    /** A portal's query starts when it is first described or executed, so that the source is asked only once. */
    private PortalRows open(Portal portal) {
        Engine engine = login.engine();
        if (!portal.isOpen()) {
            PortalRows rows = portal.statement.command() instanceof Command.Select select
                    ? queries.run(engine, select.sql(), portal.arguments, portal.cancellation)
                    : commands.show((Command.Show) portal.statement.command());
            portal.open(rows);
            if (transaction.settings().wantsNotices()) {
                rows.notices().forEach(replies::notice);
            }
        }
        return portal.rows();
    }

    private List<Script.Statement> read(byte[] bytes) {
        String sql = Wire.text(bytes);
        place = new Script.Place(sql, 0);
        return Script.split(
                sql, login.server().model().engine().model().policy().maxSqlLength());
    }

    /** Also makes it the statement that an error is about. */
    private Prepared usable(Prepared statement) {
        place = statement.place();
        transaction.admit(statement.command());
        return statement;
    }

    private void ready() {
        transaction.endIfImplicit();
        transaction.settings().forEachChangeSince(reported, replies::setting);
        reported = transaction.settings();
        replies.ready(transaction.status());
    }
}
