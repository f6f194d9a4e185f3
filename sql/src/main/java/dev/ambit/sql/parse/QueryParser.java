package dev.ambit.sql.parse;

import dev.ambit.algebra.CommonTable.Materialization;
import dev.ambit.algebra.Literal.Notation;
import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.syntax.QueryExpr.Limit;
import dev.ambit.sql.syntax.QueryExpr.SetOperator;
import dev.ambit.sql.syntax.SortKey;
import dev.ambit.sql.syntax.WithClause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.jspecify.annotations.Nullable;

/** What surrounds a {@code SELECT}: {@code WITH}, set operations, {@code ORDER BY} and limits. */
final class QueryParser {
    private static final Set<String> STARTS = Set.of("select", "with", "table");
    private static final Set<String> WRITES = Set.of("insert", "update", "delete", "merge");
    private static final Set<String> CONTINUATIONS =
            Set.of("union", "intersect", "except", "order", "limit", "offset", "fetch", "for");

    private final Parser parser;

    QueryParser(Parser parser) {
        this.parser = parser;
    }

    boolean atStart() {
        return parser.tokens.peek().isAnyOf(STARTS) || parser.clauses.atValues();
    }

    /** Whether what was just read as a subquery turns out to be the start of a larger query. */
    boolean atContinuation() {
        return parser.tokens.peek().isAnyOf(CONTINUATIONS);
    }

    QueryExpr query() {
        return parser.depth.nested(() -> {
            WithClause with = parser.tokens.accept("with") ? with() : null;
            return finish(with, operand());
        });
    }

    QueryExpr continuing(QueryExpr first) {
        return finish(null, first);
    }

    List<SortKey> orderBy() {
        return parser.tokens.accept("order", "by") ? parser.tokens.list(this::sortKey) : List.of();
    }

    /**
     * Clauses after a query in parentheses join that query's own: {@code (SELECT ... ORDER BY a) LIMIT 5} is one query.
     */
    private QueryExpr finish(@Nullable WithClause with, QueryExpr first) {
        TokenReader tokens = parser.tokens;
        QueryExpr query = setOperations(intersections(first), false);
        if (parser.clauses.nestsClauses()
                && tokens.at("order")
                && (!query.order().isEmpty() || !query.limit().equals(Limit.NONE))) {
            From rows = new From.Derived(query, false, new From.Alias("*QUERY*", List.of()), query.position());
            query = QueryExpr.of(QueryExpr.Select.star(List.of(rows), query.position()), query.position());
        }
        if (with != null && query.with() != null) {
            throw tokens.error("multiple WITH clauses not allowed");
        }
        if (tokens.at("order") && !query.order().isEmpty()) {
            throw tokens.error("multiple ORDER BY clauses not allowed");
        }
        List<SortKey> order = tokens.at("order") ? orderBy() : query.order();
        Limit limit = limit(query.limit());
        if (limit.withTies() && order.isEmpty()) {
            throw tokens.error("WITH TIES cannot be specified without ORDER BY clause");
        }
        parser.clauses.finishQuery();
        if (tokens.accept("for", "read")) {
            tokens.expect("only");
        } else if (tokens.at("for")) {
            throw tokens.notReadOnly("locking rows");
        }
        return new QueryExpr(with == null ? query.with() : with, query.body(), order, limit, query.position());
    }

    private QueryExpr intersections(QueryExpr first) {
        return setOperations(first, true);
    }

    /** Reads either the {@code INTERSECT}s, which bind tighter, or the other two operators. */
    private QueryExpr setOperations(QueryExpr first, boolean intersect) {
        TokenReader tokens = parser.tokens;
        QueryExpr result = first;
        QueryExpr.SetOperation open = null;
        while (intersect ? tokens.at("intersect") : tokens.at("union") || tokens.at("except")) {
            SetOperator operator = SetOperator.valueOf(tokens.take().text().toUpperCase(Locale.ROOT));
            boolean all = !tokens.accept("distinct") && tokens.accept("all");
            if (open == null || open.operator() != operator || open.all() != all) {
                parser.depth.link();
                open = new QueryExpr.SetOperation(operator, all, new ArrayList<>(List.of(result)));
                result = QueryExpr.of(open, first.position());
            }
            open.operands().add(parser.depth.nested(() -> intersect ? operand() : intersections(operand())));
        }
        return result;
    }

    private QueryExpr operand() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        if (tokens.at("(")) {
            return tokens.parenthesized(this::query);
        } else if (tokens.accept("select")) {
            return QueryExpr.of(parser.selects.select(), position);
        } else if (tokens.accept("table")) {
            return QueryExpr.of(parser.selects.table(), position);
        } else if (tokens.accept("values")) {
            return QueryExpr.of(new QueryExpr.ValueRows(tokens.list(() -> parser.clauses.valuesRow(parser))), position);
        } else if (tokens.peek().isAnyOf(tokens.index() == 0 ? tokens.keywords().commands() : WRITES)) {
            throw tokens.notReadOnly(tokens.peek().text().toUpperCase(Locale.ROOT));
        }
        throw tokens.unexpected("SELECT");
    }

    private SortKey sortKey() {
        TokenReader tokens = parser.tokens;
        Expr value = parser.expression();
        boolean descending;
        parser.clauses.requirePlainSortKey();
        if (tokens.accept("using")) {
            if (!tokens.at("<") && !tokens.at(">")) {
                throw tokens.unsupported("ORDER BY with an operator other than < or >");
            }
            descending = tokens.take().is(">");
        } else {
            descending = !tokens.accept("asc") && tokens.accept("desc");
        }
        parser.clauses.requirePlainSortKey();
        RelFieldCollation.NullDirection nulls = tokens.accept("nulls")
                ? RelFieldCollation.NullDirection.valueOf(
                        tokens.expectOneOf("first", "last").toUpperCase(Locale.ROOT))
                : RelFieldCollation.NullDirection.UNSPECIFIED;
        return new SortKey(value, descending, nulls);
    }

    private Limit limit(Limit inner) {
        TokenReader tokens = parser.tokens;
        Limit limit = inner;
        while (tokens.at("limit") || tokens.at("fetch") || tokens.at("offset")) {
            if ((tokens.at("offset") ? limit.offset() : limit.count()) != null) {
                throw tokens.error("multiple LIMIT or OFFSET clauses not allowed");
            }
            Position position = tokens.position();
            if (tokens.accept("offset")) {
                limit = new Limit(limit.count(), parser.expression(), limit.withTies());
                if (!tokens.accept("row")) {
                    tokens.accept("rows");
                }
            } else if (tokens.accept("limit")) {
                Expr count = tokens.accept("all")
                        ? new Expr.Constant(Notation.KEYWORD, "NULL", position)
                        : parser.expression();
                if (parser.clauses.limitsWithComma() && tokens.accept(",")) {
                    return new Limit(parser.expression(), count, false);
                } else if (tokens.at(",")) {
                    throw tokens.error("LIMIT #,# syntax is not supported")
                            .withHint("Use separate LIMIT and OFFSET clauses.");
                }
                limit = new Limit(count, limit.offset(), false);
            } else {
                limit = fetch(limit.offset());
            }
        }
        return limit;
    }

    private Limit fetch(@Nullable Expr offset) {
        TokenReader tokens = parser.tokens;
        tokens.expect("fetch");
        tokens.expectOneOf("first", "next");
        Expr count = tokens.at("row") || tokens.at("rows")
                ? new Expr.Constant(Notation.NUMBER, "1", tokens.position())
                : parser.expressions.signedOperand();
        tokens.expectOneOf("row", "rows");
        boolean withTies = tokens.accept("with", "ties");
        if (!withTies) {
            tokens.expect("only");
        }
        return new Limit(count, offset, withTies);
    }

    private WithClause with() {
        parser.clauses.requireCommonTables();
        boolean recursive = !parser.tokens.at("recursive", "as") && parser.tokens.accept("recursive");
        return new WithClause(recursive, parser.tokens.list(this::withEntry));
    }

    private WithClause.Entry withEntry() {
        TokenReader tokens = parser.tokens;
        Position position = tokens.position();
        String name = tokens.name();
        List<String> columns = tokens.at("(") ? tokens.parenthesized(() -> tokens.list(tokens::name)) : List.of();
        tokens.expect("as");
        Materialization materialization = tokens.accept("materialized")
                ? Materialization.ALWAYS
                : tokens.accept("not", "materialized") ? Materialization.NEVER : Materialization.DEFAULT;
        QueryExpr query = tokens.parenthesized(this::query);
        WithClause.Search search = tokens.accept("search") ? search() : null;
        WithClause.Cycle cycle = tokens.accept("cycle") ? cycle() : null;
        return new WithClause.Entry(name, columns, materialization, query, search, cycle, position);
    }

    private WithClause.Search search() {
        TokenReader tokens = parser.tokens;
        boolean depthFirst = tokens.expectOneOf("depth", "breadth").equals("depth");
        tokens.expect("first");
        tokens.expect("by");
        List<String> columns = tokens.list(tokens::name);
        tokens.expect("set");
        return new WithClause.Search(depthFirst, columns, tokens.name());
    }

    private WithClause.Cycle cycle() {
        TokenReader tokens = parser.tokens;
        List<String> columns = tokens.list(tokens::name);
        tokens.expect("set");
        String mark = tokens.name();
        List<Expr.Constant> marks = new ArrayList<>();
        if (tokens.accept("to")) {
            marks.add(cycleMark());
            tokens.expect("default");
            marks.add(cycleMark());
        }
        tokens.expect("using");
        return new WithClause.Cycle(columns, mark, marks, tokens.name());
    }

    private Expr.Constant cycleMark() {
        if (parser.operands.operand() instanceof Expr.Constant constant) {
            return constant;
        }
        throw parser.tokens.unsupported("a cycle mark that is not a plain literal");
    }
}
