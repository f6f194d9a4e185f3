package dev.ambit.pgwire.session;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Reads one statement, unless it is for the pipeline. */
final class CommandParser {
    private static final Command SET_NOTHING = new Command.Reset(false, false, "SET");

    private final List<Token> tokens;
    private int next;

    /** The last token is the one that ends the statement. */
    CommandParser(List<Token> tokens) {
        this.tokens = tokens;
    }

    Optional<Command> parse() {
        Token first = tokens.get(next++);
        Command command = switch (first.type() == Token.Type.WORD ? first.text() : "") {
            case "set" -> set();
            case "reset" ->
                accept("all")
                        ? new Command.Reset(true, false, "RESET")
                        : new Command.Set(setting(), null, false, "RESET");
            case "show" -> new Command.Show(accept("all") ? null : setting());
            case "begin", "start" -> begin(first.text());
            case "commit", "end" -> end(true);
            case "rollback", "abort" -> end(false);
            case "savepoint" -> new Command.Savepoint(Command.Savepoint.Action.SAVEPOINT, name());
            case "release" -> savepoint(Command.Savepoint.Action.RELEASE);
            case "deallocate" -> deallocate();
            case "discard" -> discard();
            case "unlisten" -> acceptSymbol("*") ? new Command.Reset(false, false, "UNLISTEN") : null;
            default -> null;
        };
        if (command != null && !atEnd()) {
            throw unexpected();
        }
        return Optional.ofNullable(command);
    }

    private Command set() {
        if (accept("session", "characteristics", "as", "transaction") || accept("transaction")) {
            modes();
            return SET_NOTHING;
        }
        boolean isLocal = accept("local");
        if (!at("session", "authorization")) {
            accept("session");
        }
        String name = setting();
        if (!accept("to") && tokens.get(next).isSymbol("=")) {
            next++;
        }
        if (accept("default") || (name.equals("timezone") && accept("local"))) {
            return new Command.Set(name, null, isLocal, "SET");
        }
        StringJoiner value = new StringJoiner(", ");
        do {
            value.add((acceptSymbol("-") ? "-" : acceptSymbol("+") ? "+" : "")
                    + take(Set.of(Token.Type.WORD, Token.Type.QUOTED_NAME, Token.Type.STRING, Token.Type.NUMBER)));
        } while (acceptSymbol(","));
        return new Command.Set(name, value.toString(), isLocal, "SET");
    }

    private String setting() {
        if (accept("time", "zone")) {
            return "timezone";
        } else if (accept("transaction", "isolation", "level")) {
            return "transaction_isolation";
        } else if (accept("session", "authorization")) {
            return "session_authorization";
        } else if (accept("names")) {
            return "client_encoding";
        } else if (accept("schema")) {
            return "search_path";
        }
        String name = name();
        return acceptSymbol(".") ? name + "." + name() : name;
    }

    private Command begin(String verb) {
        acceptNoise();
        modes();
        return new Command.Begin(verb.equals("begin") ? "BEGIN" : "START TRANSACTION");
    }

    /** READ WRITE is accepted, and the write is then refused. */
    private void modes() {
        do {
            if (at("isolation", "level", "serializable") || at("isolation", "level", "repeatable")) {
                throw new AmbitException(
                        SqlState.UNSUPPORTED,
                        "each query has a snapshot of its own, so the isolation level is READ COMMITTED");
            }
        } while (accept("isolation", "level", "read", "committed")
                || accept("isolation", "level", "read", "uncommitted")
                || accept("read", "only")
                || accept("read", "write")
                || accept("deferrable")
                || accept("not", "deferrable")
                || acceptSymbol(","));
    }

    private Command end(boolean commits) {
        acceptNoise();
        if (!commits && accept("to")) {
            return savepoint(Command.Savepoint.Action.ROLLBACK);
        }
        return new Command.End(commits, !accept("and", "no", "chain") && accept("and", "chain"));
    }

    private Command savepoint(Command.Savepoint.Action action) {
        accept("savepoint");
        return new Command.Savepoint(action, name());
    }

    private Command deallocate() {
        accept("prepare");
        return accept("all") ? new Command.Reset(false, true, "DEALLOCATE ALL") : new Command.Deallocate(name());
    }

    private Command discard() {
        for (String what : List.of("all", "plans", "sequences", "temp", "temporary")) {
            if (accept(what)) {
                return new Command.Reset(
                        what.equals("all"),
                        what.equals("all"),
                        "DISCARD " + Ascii.toUpperCase(what.replace("temporary", "temp")));
            }
        }
        throw unexpected();
    }

    private void acceptNoise() {
        if (!accept("work")) {
            accept("transaction");
        }
    }

    private String name() {
        return take(Set.of(Token.Type.WORD, Token.Type.QUOTED_NAME));
    }

    private String take(Set<Token.Type> types) {
        if (!types.contains(tokens.get(next).type())) {
            throw unexpected();
        }
        return tokens.get(next++).text();
    }

    private boolean at(String... words) {
        return next + words.length < tokens.size()
                && IntStream.range(0, words.length)
                        .allMatch(i -> tokens.get(next + i).type() == Token.Type.WORD
                                && tokens.get(next + i).text().equals(words[i]));
    }

    private boolean accept(String... words) {
        boolean found = at(words);
        next += found ? words.length : 0;
        return found;
    }

    private boolean acceptSymbol(String symbol) {
        boolean found = tokens.get(next).isSymbol(symbol);
        next += found ? 1 : 0;
        return found;
    }

    private boolean atEnd() {
        return next == tokens.size() - 1;
    }

    private AmbitException unexpected() {
        Token token = tokens.get(next);
        return new AmbitException(
                        SqlState.SYNTAX,
                        "syntax error "
                                + (atEnd()
                                        ? "at end of input"
                                        : "at or near \"" + Ascii.truncate(token.text(), 60, "...") + "\""))
                .at(token.position());
    }
}
