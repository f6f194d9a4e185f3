package dev.ambit.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.ambit.algebra.Notice;
import dev.ambit.core.Explained;
import dev.ambit.core.Standing;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.pgwire.session.Command;
import dev.ambit.pgwire.session.CopiedTable;
import dev.ambit.pgwire.session.Settings;
import dev.ambit.pgwire.session.Transaction;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Type;
import dev.ambit.postgres.system.Types;
import dev.ambit.postgres.value.Arguments;
import dev.ambit.source.run.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts whatever gives rows. */
record Results(
        Login login, ClientQueries queries, Transaction transaction, StatementsAndPortals names, Replies replies) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A portal starts when it is first described or executed, so that the source is asked only once. */
    PortalRows open(Portal portal) {
        // Even to go on with an open one, the user must still be signed in.
        login.engine();
        if (portal.isOpen()) {
            queries.requireCurrent();
        } else {
            portal.open(start(portal));
            tell(portal.rows());
        }
        return portal.rows();
    }

    /** The columns of a statement that has no portal yet; null if it gives no rows. */
    @Nullable
    List<FieldDescription> columns(Prepared statement) {
        Command command = statement.command();
        if (!command.givesRows()) {
            return null;
        } else if (command instanceof Command.Show show) {
            return show(show).columns();
        } else if (command instanceof Command.Explain explain) {
            return plan(explain, List.of()).columns();
        } else if (command instanceof Command.Fetch fetch) {
            Cursor cursor = names.cursor(fetch.cursor());
            return cursor == null ? null : cursor.columns();
        }
        return (command instanceof Command.Execute execute ? prepared(execute) : statement)
                .shape(queries)
                .columns();
    }

    /** Without a Bind, only a cursor can say that its rows are binary. */
    List<Integer> usualFormats(Command command) {
        return command instanceof Command.Fetch fetch
                        && names.declaredCursor(fetch.cursor()).declared.isBinary()
                ? List.of(1)
                : List.of();
    }

    void declare(Command.Declare declare, Portal statement) {
        if (!declare.isHeld() && !transaction.canSpanStatements()) {
            throw new AmbitException(
                    Transaction.NOT_IN_PROGRESS, "DECLARE CURSOR can only be used in transaction blocks");
        }
        Portal portal = new Portal(new Prepared(declare.query()), statement.arguments, List.of());
        names.add(declare.name(), portal, declare.query().sql().length() + 1L);
        try {
            Standing standing = login.standing();
            Cursor cursor = new Cursor(
                    declare,
                    standing,
                    transaction.marks(),
                    queries.run(declare.query(), portal.arguments, portal.cancellation()),
                    names.roomForRows(declare.name()));
            portal.open(cursor);
            queries.watching(portal.cancellation(), () -> {
                cursor.readAhead();
                return cursor;
            });
            tell(cursor);
        } catch (RuntimeException e) {
            names.remove(declare.name(), true);
            throw e;
        }
    }

    /** Ends a cursor whose rows may no longer be the caller's to see. */
    void requireCurrent(String name) {
        Cursor cursor = names.cursor(name);
        if (cursor != null) {
            queries.requireCurrent();
            if (!cursor.standing.equals(login.standing())) {
                names.remove(name, true);
                throw Login.changed("cursor");
            }
        }
    }

    private PortalRows start(Portal portal) {
        Command command = portal.statement.command();
        if (command instanceof Command.Show show) {
            return show(show);
        } else if (command instanceof Command.Explain explain) {
            return plan(explain, lines(queries.explain(explain.query(), portal.arguments), explain.isJson()));
        } else if (command instanceof Command.Fetch fetch) {
            Cursor cursor = names.declaredCursor(fetch.cursor());
            portal.cancelWith(names.portal(fetch.cursor()));
            return queries.watching(portal.cancellation(), () -> cursor.fetch(fetch));
        } else if (command instanceof Command.Execute execute) {
            Prepared target = prepared(execute);
            return queries.run(
                    (Command.Select) target.command(),
                    target.arguments(values(execute, target.shape(queries).parameters(), portal)),
                    portal.cancellation());
        }
        CopiedTable table = command instanceof Command.Copy copy ? copy.table() : null;
        Command.Select query =
                table == null ? requireNonNull(command.query()) : table.query(queries.find(table.name()));
        return queries.run(query, portal.arguments, portal.cancellation());
    }

    private void tell(PortalRows rows) {
        if (transaction.settings().wantsNotices()) {
            rows.notices().forEach(replies::notice);
        }
    }

    private Prepared prepared(Command.Execute execute) {
        Prepared target = names.statement(execute.name());
        if (!(target.command() instanceof Command.Select)) {
            throw new AmbitException(SqlState.UNSUPPORTED, "EXECUTE runs only a prepared query");
        }
        return target;
    }

    /** The arguments are expressions, so they are a query like any other. It converts each to its parameter's type. */
    private List<@Nullable String> values(Command.Execute execute, List<Integer> types, Portal portal) {
        if (execute.arguments().size() != types.size()) {
            throw new AmbitException(
                    SqlState.SYNTAX, "wrong number of parameters for prepared statement: it takes " + types.size());
        }
        List<String> converted = new ArrayList<>();
        for (String argument : execute.arguments()) {
            String type = Types.BUILT_IN
                    .withOid(types.get(converted.size()))
                    .map(Type::name)
                    .filter(Arguments::isCommon)
                    .orElse("text");
            converted.add("CAST(" + argument + " AS " + Quoting.identifier(type) + ")");
        }
        List<@Nullable String> values = new ArrayList<>();
        if (!converted.isEmpty()) {
            PortalRows row = queries.run(Command.Execute.row(converted), portal.arguments, new Cancellation());
            try {
                for (int i = 0, count = row.next() ? row.columns().size() : 0; i < count; i++) {
                    byte[] text = row.text(i);
                    values.add(text == null ? null : new String(text, UTF_8));
                }
            } finally {
                row.close();
            }
        }
        return values;
    }

    private PortalRows show(Command.Show show) {
        Settings settings = transaction.settings();
        if (show.name() == null) {
            return new PortalRows.Listed(
                    List.of("name", "setting", "description"),
                    "text",
                    settings.values().entrySet().stream()
                            .map(each -> List.of(each.getKey(), each.getValue(), ""))
                            .toList());
        }
        Map.Entry<String, String> setting = settings.get(show.name());
        return new PortalRows.Listed(List.of(setting.getKey()), "text", List.of(List.of(setting.getValue())));
    }

    private static PortalRows plan(Command.Explain explain, List<String> lines) {
        return new PortalRows.Listed(
                List.of("QUERY PLAN"), explain.isJson() ? "json" : "text", Lists.transform(lines, List::of));
    }

    /** In the form that PostgreSQL gives a query which another server runs, so that tools can draw it. */
    private static List<String> lines(Explained plan, boolean isJson) {
        if (isJson) {
            Map<String, Object> node = ImmutableMap.of(
                    "Node Type",
                    "Foreign Scan",
                    "Output",
                    plan.labels(),
                    "Remote SQL",
                    plan.shownSql(),
                    "Notices",
                    Notice.texts(plan.notices()));
            return List.of(JSON.valueToTree(List.of(Map.of("Plan", node))).toPrettyString());
        }
        List<String> lines = new ArrayList<>(List.of(
                "Foreign Scan", "  Output: " + String.join(", ", plan.labels()), "  Remote SQL: " + plan.shownSql()));
        Notice.texts(plan.notices()).forEach(notice -> lines.add("  Notice: " + notice));
        return lines;
    }
}
