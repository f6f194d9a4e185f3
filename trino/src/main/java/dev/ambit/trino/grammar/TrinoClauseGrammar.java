package dev.ambit.trino.grammar;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.ClauseGrammar;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.GroupBy;
import java.util.List;

/** Trino's departures from the standard's clauses. */
record TrinoClauseGrammar(TokenReader tokens) implements ClauseGrammar {
    @Override
    public boolean isDistinct() {
        if (tokens.at("distinct", "on")) {
            throw tokens.error("Trino has no DISTINCT ON")
                    .withHint("Use max_by(), or number the rows with row_number().");
        }
        return ClauseGrammar.super.isDistinct();
    }

    @Override
    public void finishTable() {
        if (tokens.at("for", "version") || tokens.at("for", "timestamp")) {
            throw new AmbitException(
                            SqlState.FORBIDDEN,
                            "time travel is not allowed: an old version holds rows under their old owners, and columns that were dropped")
                    .at(tokens.position());
        } else if (tokens.at("match_recognize")) {
            throw tokens.unsupported("MATCH_RECOGNIZE").withHint("Use lag(), lead() and other window functions.");
        }
    }

    @Override
    public GroupBy finishGroupBy(GroupBy clause) {
        if (clause.elements().get(0) instanceof GroupBy.Keys keys
                && keys.values().size() == 1
                && keys.values().get(0) instanceof Expr.Name name
                && Ascii.equalsIgnoreCase(String.join(".", name.parts()), "auto")) {
            throw tokens.unsupported("GROUP BY AUTO")
                    .withHint("List the keys. Write a column of that name with its table's name.");
        }
        return clause;
    }

    @Override
    public boolean atValues() {
        return tokens.at("values");
    }

    @Override
    public List<Expr> valuesRow(Parser parser) {
        Expr row = parser.expression();
        if (row instanceof Expr.Row written && !written.items().isEmpty()) {
            return written.items();
        }
        return List.of(row);
    }

    @Override
    public boolean allowsNoOutputs() {
        return false;
    }

    @Override
    public boolean nestsClauses() {
        return true;
    }

    @Override
    public void requireCommonTables() {
        if ((tokens.at("function") || tokens.at("session"))
                && tokens.peek(1).isLabel()
                && !tokens.peek(1).is("as")) {
            throw new AmbitException(
                            SqlState.FORBIDDEN,
                            "WITH " + Ascii.toUpperCase(tokens.peek().text()) + " is not allowed")
                    .at(tokens.position());
        }
    }
}
