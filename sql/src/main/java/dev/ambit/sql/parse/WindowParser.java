package dev.ambit.sql.parse;

import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.Window;
import dev.ambit.sql.syntax.Window.Bound;
import dev.ambit.sql.syntax.Window.Exclusion;
import dev.ambit.sql.syntax.Window.Side;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** {@code OVER} and the {@code WINDOW} clause. */
final class WindowParser {
    private static final Set<String> UNITS = Set.of("rows", "range", "groups");

    private final Parser parser;

    WindowParser(Parser parser) {
        this.parser = parser;
    }

    Window over() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        return tokens.at("(") ? definition() : new Window(tokens.name(), true, List.of(), List.of(), null, position);
    }

    Map<String, Window> namedWindows() {
        TokenReader tokens = parser.tokens;
        Map<String, Window> windows = new LinkedHashMap<>();
        do {
            Position position = tokens.position();
            String name = tokens.name();
            tokens.expect("as");
            if (windows.put(name, definition()) != null) {
                throw new AmbitException(SqlState.WINDOWING, "window \"" + name + "\" is already defined").at(position);
            }
        } while (tokens.accept(","));
        return windows;
    }

    private Window definition() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        return tokens.parenthesized(() -> {
            boolean based =
                    tokens.atName() && !tokens.at("partition") && !tokens.peek().isAnyOf(UNITS);
            String base = based ? tokens.name() : null;
            List<Expr> partition = tokens.accept("partition", "by") ? parser.expressionList() : List.of();
            List<SortKey> order = parser.queries.orderBy();
            return new Window(base, false, partition, order, tokens.peek().isAnyOf(UNITS) ? frame() : null, position);
        });
    }

    private Window.Frame frame() {
        TokenReader tokens = parser.tokens;
        Window.Unit unit = Window.Unit.valueOf(tokens.take().text().toUpperCase(Locale.ROOT));
        boolean between = tokens.accept("between");
        Bound start = bound();
        Bound end = new Bound(Side.CURRENT_ROW, null);
        if (between) {
            tokens.expect("and");
            end = bound();
        }
        return new Window.Frame(unit, start, end, tokens.accept("exclude") ? exclusion() : null);
    }

    private Bound bound() {
        TokenReader tokens = parser.tokens;
        if (tokens.accept("unbounded", "preceding")) {
            return new Bound(Side.UNBOUNDED_PRECEDING, null);
        } else if (tokens.accept("unbounded", "following")) {
            return new Bound(Side.UNBOUNDED_FOLLOWING, null);
        } else if (tokens.accept("current", "row")) {
            return new Bound(Side.CURRENT_ROW, null);
        }
        Expr offset = parser.expression();
        boolean preceding = tokens.expectOneOf("preceding", "following").equals("preceding");
        return new Bound(preceding ? Side.PRECEDING : Side.FOLLOWING, offset);
    }

    private Exclusion exclusion() {
        TokenReader tokens = parser.tokens;
        if (tokens.accept("current", "row")) {
            return Exclusion.CURRENT_ROW;
        } else if (tokens.accept("no", "others")) {
            return Exclusion.NO_OTHERS;
        }
        return tokens.expectOneOf("group", "ties").equals("group") ? Exclusion.GROUP : Exclusion.TIES;
    }
}
