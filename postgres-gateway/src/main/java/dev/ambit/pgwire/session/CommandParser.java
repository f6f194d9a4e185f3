package dev.ambit.pgwire.session;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one statement. It reads those on settings and transactions itself. */
record CommandParser(Words words) {
    private static final Pattern OFFSET = Pattern.compile("([+-]?)([0-9]{1,2})(?::([0-9]{2}))?");

    Command parse() {
        String verb = words.peek().type() == Token.Type.WORD ? words.name() : "";
        Command command = switch (verb) {
            case "set" -> set();
            case "reset" ->
                words.accept("all")
                        ? new Command.Reset(true, false, "RESET")
                        : new Command.Set(setting(), null, false, "RESET");
            case "show" -> new Command.Show(words.accept("all") ? null : setting());
            case "begin", "start" -> begin(verb);
            case "commit", "end" -> end(true);
            case "rollback", "abort" -> end(false);
            case "savepoint" -> new Command.Savepoint(Command.Savepoint.Action.SAVEPOINT, words.name());
            case "release" -> savepoint(Command.Savepoint.Action.RELEASE);
            case "deallocate" -> deallocate();
            case "discard" -> discard();
            case "unlisten" -> unlisten();
            case "declare" -> new CursorParser(words).declare();
            case "fetch", "move" -> new CursorParser(words).fetch(verb.equals("move"));
            case "close" -> new Command.Close(words.accept("all") ? null : words.name());
            case "copy" -> new CopyParser(words).copy();
            case "prepare" -> new PlanCommandParser(words).prepare();
            case "execute" -> new PlanCommandParser(words).execute();
            case "explain" -> new PlanCommandParser(words).explain();
            default -> words.whole();
        };
        if (words.left() > 0) {
            throw words.unexpected();
        }
        return command;
    }

    private Command set() {
        boolean isDefault = words.accept("session", "characteristics", "as", "transaction");
        if (isDefault || words.accept("transaction")) {
            if (words.at("snapshot")) {
                throw new AmbitException(SqlState.UNSUPPORTED, "a snapshot cannot be imported");
            }
            String level = modes();
            return level == null
                    ? new Command.Reset(false, false, "SET")
                    : new Command.Set(
                            isDefault ? Settings.DEFAULT_ISOLATION : Settings.ISOLATION, level, !isDefault, "SET");
        }
        boolean isLocal = words.accept("local");
        if (!words.at("session", "authorization")) {
            words.accept("session");
        }
        String name = setting();
        if (!words.accept("to")) {
            words.accept("=");
        }
        if (words.accept("default") || (name.equals("timezone") && words.accept("local"))) {
            return new Command.Set(name, null, isLocal, "SET");
        } else if (name.equals("timezone") && words.accept("interval")) {
            return new Command.Set(name, zoneOfInterval(), isLocal, "SET");
        }
        StringJoiner value = new StringJoiner(", ");
        do {
            value.add((words.accept("-") ? "-" : words.accept("+") ? "+" : "")
                    + words.take(Token.Type.WORD, Token.Type.QUOTED_NAME, Token.Type.STRING, Token.Type.NUMBER));
        } while (words.accept(","));
        return new Command.Set(name, value.toString(), isLocal, "SET");
    }

    /** In POSIX's notation, which counts westward. */
    private String zoneOfInterval() {
        String given = words.take(Token.Type.STRING);
        boolean countsHours = words.accept("hour", "to", "minute") || words.accept("hour");
        Matcher parts = OFFSET.matcher(given);
        if (!parts.matches() || (parts.group(3) == null && !countsHours)) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "write a time zone's interval as '+08:00'");
        }
        String size = Strings.padStart(parts.group(2), 2, '0')
                + (parts.group(3) == null || parts.group(3).equals("00") ? "" : ":" + parts.group(3));
        return parts.group(1).equals("-") && !size.equals("00") ? "<-" + size + ">+" + size : "<+" + size + ">-" + size;
    }

    private String setting() {
        if (words.accept("time", "zone")) {
            return "timezone";
        } else if (words.accept("transaction", "isolation", "level")) {
            return Settings.ISOLATION;
        } else if (words.accept("session", "authorization")) {
            return "session_authorization";
        } else if (words.accept("names")) {
            return "client_encoding";
        } else if (words.accept("schema")) {
            return "search_path";
        }
        String name = words.name();
        return words.accept(".") ? name + "." + words.name() : name;
    }

    private Command begin(String verb) {
        acceptNoise();
        return new Command.Begin(modes(), verb.equals("begin") ? "BEGIN" : "START TRANSACTION");
    }

    /** Gives the isolation level, if there is one. READ WRITE is accepted, and the write is then refused. */
    private @Nullable String modes() {
        String level = null;
        do {
            if (words.accept("isolation", "level")) {
                level = words.accept("serializable") ? "serializable" : words.name() + " " + words.name();
            }
        } while (words.accept("read", "only")
                || words.accept("read", "write")
                || words.accept("deferrable")
                || words.accept("not", "deferrable")
                || words.accept(","));
        return level;
    }

    private Command end(boolean commits) {
        acceptNoise();
        if (!commits && words.accept("to")) {
            return savepoint(Command.Savepoint.Action.ROLLBACK);
        }
        return new Command.End(commits, !words.accept("and", "no", "chain") && words.accept("and", "chain"));
    }

    private Command savepoint(Command.Savepoint.Action action) {
        words.accept("savepoint");
        return new Command.Savepoint(action, words.name());
    }

    private Command deallocate() {
        words.accept("prepare");
        return words.accept("all")
                ? new Command.Reset(false, true, "DEALLOCATE ALL")
                : new Command.Deallocate(words.name());
    }

    private Command discard() {
        for (String what : List.of("all", "plans", "sequences", "temp", "temporary")) {
            if (words.accept(what)) {
                return new Command.Reset(
                        what.equals("all"),
                        what.equals("all"),
                        "DISCARD " + Ascii.toUpperCase(what.replace("temporary", "temp")));
            }
        }
        throw words.unexpected();
    }

    private Command unlisten() {
        if (!words.accept("*")) {
            words.name();
        }
        return new Command.Reset(false, false, "UNLISTEN");
    }

    private void acceptNoise() {
        if (!words.accept("work")) {
            words.accept("transaction");
        }
    }
}
