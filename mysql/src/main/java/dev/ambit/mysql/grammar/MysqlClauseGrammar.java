package dev.ambit.mysql.grammar;

import com.google.common.base.Ascii;
import dev.ambit.sql.parse.ClauseGrammar;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.GroupBy;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.Set;

/** MySQL's departures from the standard's clauses. Advice to its planner is read and dropped: an index can order rows by a hidden value. */
record MysqlClauseGrammar(TokenReader tokens) implements ClauseGrammar {
    private static final Set<String> DISTINCT = Set.of("distinct", "distinctrow");
    private static final Set<String> ADVICE = Set.of(
            "all",
            "high_priority",
            "straight_join",
            "sql_small_result",
            "sql_big_result",
            "sql_buffer_result",
            "sql_cache",
            "sql_no_cache");
    private static final Set<String> INDEX_HINTS = Set.of("use", "force", "ignore");

    @Override
    public boolean isDistinct() {
        boolean distinct = false;
        while (tokens.peek().isAnyOf(DISTINCT) || tokens.peek().isAnyOf(ADVICE)) {
            distinct |= tokens.take().isAnyOf(DISTINCT);
        }
        if (tokens.at("sql_calc_found_rows")) {
            throw tokens.unsupported("SQL_CALC_FOUND_ROWS").withHint("Add COUNT(*) OVER () to the select list.");
        } else if (tokens.at("on")) {
            throw tokens.unexpected("an expression");
        }
        return distinct;
    }

    @Override
    public boolean atOtherLabel() {
        return tokens.peek().type() == Token.Type.STRING;
    }

    @Override
    public boolean acceptNoTable() {
        return tokens.accept("dual");
    }

    @Override
    public void finishTable() {
        if (tokens.at("partition")) {
            throw tokens.unsupported("PARTITION").withHint("A partition may go by a hidden column. Use WHERE.");
        }
        while (tokens.peek().isAnyOf(INDEX_HINTS)) {
            tokens.take();
            tokens.expectOneOf("index", "key");
            if (tokens.accept("for")
                    && !tokens.expectOneOf("join", "order", "group").equals("join")) {
                tokens.expect("by");
            }
            if (!tokens.accept("(", ")")) {
                tokens.parenthesized(() -> tokens.list(tokens::label));
            }
        }
    }

    @Override
    public boolean acceptLooseJoin() {
        if (tokens.at("full")) {
            throw tokens.unsupported("FULL JOIN")
                    .withHint("MySQL has none. Put UNION ALL between a LEFT JOIN and the right side's unmatched rows.");
        }
        return tokens.accept("join")
                || tokens.accept("straight_join")
                || tokens.accept("inner", "join")
                || tokens.accept("cross", "join");
    }

    @Override
    public boolean groupsTables() {
        return true;
    }

    @Override
    public boolean atValues() {
        return tokens.at("values", "row");
    }

    @Override
    public List<Expr> valuesRow(Parser parser) {
        tokens.expect("row");
        return ClauseGrammar.super.valuesRow(parser);
    }

    @Override
    public boolean allowsNoOutputs() {
        return false;
    }

    @Override
    public GroupBy finishGroupBy(GroupBy clause) {
        if (!tokens.accept("with", "rollup")) {
            return clause;
        } else if (!clause.elements().stream().allMatch(GroupBy.Keys.class::isInstance)) {
            throw tokens.error("WITH ROLLUP follows plain keys only");
        }
        return new GroupBy(
                false,
                List.of(new GroupBy.Rollup(
                        clause.elements().stream().map(GroupBy.Keys.class::cast).toList())));
    }

    @Override
    public boolean limitsWithComma() {
        return true;
    }

    @Override
    public boolean nestsClauses() {
        return true;
    }

    @Override
    public void requirePlainSortKey() {
        if (tokens.at("nulls") || tokens.at("using")) {
            throw tokens.error("MySQL has no " + Ascii.toUpperCase(tokens.peek().text()) + " in ORDER BY")
                    .withHint("To put NULLs last, write ORDER BY value IS NULL, value.");
        }
    }

    @Override
    public void finishQuery() {
        if (tokens.at("lock")) {
            throw tokens.notReadOnly("locking rows");
        } else if (tokens.at("into") || tokens.at("procedure")) {
            throw tokens.notReadOnly("SELECT " + Ascii.toUpperCase(tokens.peek().text()));
        }
    }
}
