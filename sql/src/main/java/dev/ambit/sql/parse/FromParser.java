package dev.ambit.sql.parse;

import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** The {@code FROM} clause. */
final class FromParser {
    private static final Set<String> JOIN_STARTS = Set.of("join", "cross", "natural", "inner", "left", "right", "full");

    private final Parser parser;

    FromParser(Parser parser) {
        this.parser = parser;
    }

    /** Items between commas are joined one after another, so they too count towards the depth. */
    List<From> items() {
        return parser.depth.chain(() -> parser.tokens.list(() -> {
            parser.depth.link();
            return item();
        }));
    }

    From.Named table(boolean mayHaveAlias) {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        boolean only = parser.clauses.acceptOnly();
        List<String> name = only && tokens.at("(") ? tokens.parenthesized(this::tableName) : tableName();
        return new From.Named(name, only, mayHaveAlias ? alias() : null, position);
    }

    private List<String> tableName() {
        TokenReader tokens = parser.tokens;
        List<String> name = new ArrayList<>(List.of(tokens.name()));
        while (tokens.accept(".")) {
            name.add(tokens.label());
        }
        tokens.accept("*");
        return name;
    }

    private From item() {
        return parser.depth.chain(() -> joins(primary()));
    }

    private From joins(From first) {
        From result = first;
        while (true) {
            Position position = parser.tokens.position();
            if (parser.clauses.acceptLooseJoin()) {
                parser.depth.link();
                From right = primary();
                result = new From.Joined(
                        result,
                        JoinRelType.INNER,
                        right,
                        parser.tokens.at("on") || parser.tokens.at("using") ? match() : new From.Cross(),
                        null,
                        position);
            } else if (parser.tokens.peek().isAnyOf(JOIN_STARTS)) {
                parser.depth.link();
                result = join(result);
            } else {
                return result;
            }
        }
    }

    private From join(From left) {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        if (tokens.accept("cross", "join")) {
            return new From.Joined(left, JoinRelType.INNER, primary(), new From.Cross(), null, position);
        }
        boolean natural = tokens.accept("natural");
        JoinRelType type = JoinRelType.INNER;
        if (tokens.at("left") || tokens.at("right") || tokens.at("full")) {
            type = JoinRelType.valueOf(tokens.take().text().toUpperCase(Locale.ROOT));
            tokens.accept("outer");
        } else {
            tokens.accept("inner");
        }
        tokens.expect("join");
        if (natural) {
            return new From.Joined(left, type, primary(), new From.Natural(), null, position);
        }
        // In "a JOIN b JOIN c ON x ON y", the right side is itself a join.
        From right = parser.depth.nested(this::item);
        return new From.Joined(left, type, right, match(), null, position);
    }

    private From.Match match() {
        TokenReader tokens = parser.tokens;
        if (tokens.expectOneOf("on", "using").equals("on")) {
            return new From.On(parser.expression());
        }
        List<String> columns = tokens.parenthesized(() -> tokens.list(tokens::name));
        return new From.Using(columns, tokens.accept("as") ? tokens.name() : null);
    }

    private From primary() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        boolean lateral = tokens.accept("lateral");
        if (tokens.at("(")) {
            From inner = parser.depth.nested(() -> tokens.parenthesized(this::insideParentheses));
            if (inner instanceof From.Derived derived && derived.alias() == null) {
                return new From.Derived(derived.query(), lateral, alias(), position);
            } else if (inner instanceof From.Joined join && join.alias() == null && !lateral) {
                return new From.Joined(join.left(), join.type(), join.right(), join.match(), alias(), position);
            } else if (parser.clauses.groupsTables() && !lateral) {
                return inner;
            }
            throw tokens.error("only a query or a join can stand in parentheses in FROM");
        }
        if (lateral || atFunction()) {
            return functions();
        }
        From table = table(true);
        parser.clauses.finishTable();
        if (tokens.at("tablesample")) {
            throw tokens.unsupported("TABLESAMPLE")
                    .withHint("Hidden rows would decide the sample. Use WHERE random() < 0.1 or the like.");
        }
        return table;
    }

    private From insideParentheses() {
        Position position = parser.tokens.position();
        if (parser.queries.atStart()) {
            return new From.Derived(parser.queries.query(), false, null, position);
        }
        From first = primary();
        if (first instanceof From.Derived derived && derived.alias() == null && parser.queries.atContinuation()) {
            return new From.Derived(parser.queries.continuing(derived.query()), false, null, position);
        }
        From all = joins(first);
        while (parser.clauses.groupsTables() && parser.tokens.accept(",")) {
            parser.depth.link();
            all = new From.Joined(all, JoinRelType.INNER, item(), new From.Cross(), null, position);
        }
        return all;
    }

    private boolean atFunction() {
        TokenReader tokens = parser.tokens;
        return tokens.at("rows", "from")
                || tokens.peek().isAnyOf(tokens.keywords().values())
                || (tokens.peek().isLabel()
                        && !tokens.at("only")
                        && tokens.peek(1).is("("))
                || (tokens.peek(1).is(".") && tokens.peek(3).is("("));
    }

    private From functions() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        List<From.TableFunction> functions = tokens.accept("rows", "from")
                ? tokens.parenthesized(() -> tokens.list(
                        () -> new From.TableFunction(call(), tokens.accept("as") ? definitions() : List.of())))
                : List.of(new From.TableFunction(call(), List.of()));
        boolean ordinality = tokens.accept("with", "ordinality");
        String name = null;
        if (tokens.accept("as") ? !tokens.at("(") : tokens.atName()) {
            name = tokens.name();
        }
        List<String> columns = List.of();
        if (tokens.at("(") && tokens.peek(2).isLabel()) {
            if (functions.size() > 1 || ordinality) {
                throw tokens.error("put the column definition list inside ROWS FROM()");
            }
            functions = List.of(new From.TableFunction(functions.get(0).call(), definitions()));
        } else if (name != null) {
            columns = columnNames();
        }
        return new From.Functions(functions, ordinality, name == null ? null : new From.Alias(name, columns), position);
    }

    private Expr call() {
        if (!atFunction()) {
            throw parser.tokens.unexpected("a function or a subquery");
        }
        return parser.depth.nested(parser.operands::operand);
    }

    private List<From.ColumnDefinition> definitions() {
        TokenReader tokens = parser.tokens;
        return tokens.parenthesized(
                () -> tokens.list(() -> new From.ColumnDefinition(tokens.name(), parser.expressions.type())));
    }

    private From.@Nullable Alias alias() {
        TokenReader tokens = parser.tokens;
        return tokens.accept("as") || tokens.atName() ? new From.Alias(tokens.name(), columnNames()) : null;
    }

    private List<String> columnNames() {
        TokenReader tokens = parser.tokens;
        return tokens.at("(") ? tokens.parenthesized(() -> tokens.list(tokens::name)) : List.of();
    }
}
