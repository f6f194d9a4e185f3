package dev.ambit.postgres.grammar;

import com.google.common.base.Ascii;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The standard's JSON syntax, which PostgreSQL has since versions 16 and 17. */
record SqlJsonParser(Parser parser) {
    static final Set<String> KEYWORDS = Set.of(
            "json",
            "json_array",
            "json_arrayagg",
            "json_exists",
            "json_object",
            "json_objectagg",
            "json_query",
            "json_scalar",
            "json_serialize",
            "json_table",
            "json_value");

    private static final String[] UNIQUENESS = {
        "with unique keys", "with unique", "without unique keys", "without unique"
    };

    /** {@code value IS JSON ...}, from the word {@code JSON} on. */
    Expr test(Expr value) {
        PhraseReader out = new PhraseReader(parser, "is json", parser.tokens().position());
        out.text("(").operand(value).text(" IS").oneOf("json");
        out.optional("value", "array", "object", "scalar");
        out.optional(UNIQUENESS);
        return out.text(")").build();
    }

    Expr call() {
        TokenReader tokens = parser.tokens();
        Token keyword = tokens.take();
        tokens.expect("(");
        if (keyword.text().endsWith("agg")) {
            return new JsonAggregateParser(parser).call(keyword);
        }
        Expr.Subquery rows = keyword.is("json_array") ? parser.operands().bareSubquery() : null;
        if (rows != null) {
            return arrayOf(rows, keyword.position());
        }
        PhraseReader out = new PhraseReader(parser, keyword.text(), keyword.position());
        out.text(Ascii.toUpperCase(keyword.text()) + "(");
        switch (keyword.text()) {
            case "json_object", "json_array" -> container(out, keyword.is("json_object"));
            case "json", "json_scalar", "json_serialize" -> {
                value(out);
                out.optional(UNIQUENESS);
                returning(out);
            }
            case "json_table" -> table(out);
            default -> {
                path(out);
                returning(out);
                options(out);
            }
        }
        return out.oneOf(")").build();
    }

    /** PostgreSQL reads it as this too. Its own spelling has no place for the parentheses in which a subquery is written. */
    private Expr arrayOf(Expr.Subquery rows, Position position) {
        PhraseReader out = new PhraseReader(parser, "json_array of rows", position).text("(SELECT JSON_ARRAYAGG(q.v");
        format(out);
        returning(out);
        return out.oneOf(")").text(" FROM ").operand(rows).text(" q(v))").build();
    }

    /** An object's items may also be plain values, as in the older function of this name. */
    private void container(PhraseReader out, boolean isObject) {
        if (!parser.tokens().at(")") && !parser.tokens().at("returning")) {
            out.list(() -> {
                value(out);
                if (isObject && out.optional(":", "value")) {
                    value(out);
                }
            });
        }
        endOfContainer(out);
    }

    static void endOfContainer(PhraseReader out) {
        out.optional("null on null", "absent on null");
        out.optional(UNIQUENESS);
        returning(out);
    }

    private void value(PhraseReader out) {
        format(out.expression());
    }

    private static void format(PhraseReader out) {
        out.optional("format json encoding utf8", "format json");
    }

    private static void returning(PhraseReader out) {
        if (out.optional("returning")) {
            format(out.type());
        }
    }

    private void path(PhraseReader out) {
        value(out);
        out.oneOf(",").expression();
        pathName(out);
        if (out.optional("passing")) {
            out.list(() -> {
                value(out);
                out.oneOf("as").label();
            });
        }
    }

    private static void pathName(PhraseReader out) {
        if (out.optional("as")) {
            out.label();
        }
    }

    /** The source says which of them go together. */
    private static void options(PhraseReader out) {
        if (out.optional("without", "with conditional", "with unconditional", "with")) {
            out.oneOf("array wrapper", "wrapper");
        }
        if (out.optional("keep quotes", "omit quotes")) {
            out.optional("on scalar string");
        }
        while (behaviour(out)) {
            out.oneOf("on empty", "on error");
        }
    }

    private static boolean behaviour(PhraseReader out) {
        if (out.optional("default")) {
            out.expression();
            return true;
        }
        return out.optional("error", "null", "true", "false", "unknown", "empty array", "empty object", "empty");
    }

    private void table(PhraseReader out) {
        path(out);
        out.columns(columns(out));
        options(out);
    }

    /** Their labels, in the source's order: a level's own come before those nested in it. */
    private List<String> columns(PhraseReader out) {
        List<String> own = new ArrayList<>();
        List<String> nested = new ArrayList<>();
        out.oneOf("columns (").list(() -> {
            TokenReader tokens = parser.tokens();
            if (tokens.at("nested", "path")
                    || (tokens.at("nested") && tokens.peek(1).type() == Token.Type.STRING)) {
                out.oneOf("nested path", "nested");
                plainPath(out);
                pathName(out);
                nested.addAll(parser.depth().nested(() -> columns(out)));
            } else {
                own.add(out.label());
                column(out);
            }
        });
        out.oneOf(")");
        own.addAll(nested);
        return own;
    }

    private void column(PhraseReader out) {
        if (!out.optional("for ordinality")) {
            format(out.type());
            out.optional("exists");
            if (out.optional("path")) {
                plainPath(out);
            }
            options(out);
        }
    }

    private void plainPath(PhraseReader out) {
        out.text(Quoting.string(parser.tokens().expect(Token.Type.STRING, "a path in quotes")));
    }
}
