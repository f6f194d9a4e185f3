package dev.ambit.postgres.grammar;

import com.google.common.base.Ascii;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.parse.PhraseText;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The standard's XML functions, which have keywords and names between their arguments. */
record XmlParser(Parser parser, OperatorParser operators) {
    static final Set<String> KEYWORDS = Set.of(
            "xmlconcat",
            "xmlelement",
            "xmlexists",
            "xmlforest",
            "xmlparse",
            "xmlpi",
            "xmlroot",
            "xmlserialize",
            "xmltable");

    /** {@code value IS DOCUMENT}. */
    static Expr test(Expr value, Position position) {
        return new PhraseText("is document", position)
                .text("(")
                .operand(value)
                .text(" IS DOCUMENT)")
                .build();
    }

    Expr phrase() {
        TokenReader tokens = parser.tokens();
        Token keyword = tokens.take();
        PhraseReader out = new PhraseReader(parser, keyword.text(), keyword.position());
        tokens.expect("(");
        out.text(Ascii.toUpperCase(keyword.text()) + "(");
        switch (keyword.text()) {
            case "xmlconcat" -> out.list(out::expression);
            case "xmlelement" -> element(out);
            case "xmlexists" -> passing(out);
            case "xmlforest" -> out.list(() -> namedValue(out));
            case "xmlparse" -> {
                out.oneOf("document", "content").expression();
                out.optional("preserve whitespace", "strip whitespace");
            }
            case "xmlpi" -> {
                out.oneOf("name").label();
                if (out.optional(",")) {
                    out.expression();
                }
            }
            case "xmlroot" -> root(out);
            case "xmlserialize" -> {
                out.oneOf("document", "content").expression().oneOf("as").type();
                out.optional("indent", "no indent");
            }
            default -> table(out);
        }
        return out.oneOf(")").build();
    }

    private void element(PhraseReader out) {
        out.oneOf("name").label();
        if (out.optional(", xmlattributes (")) {
            out.list(() -> namedValue(out)).oneOf(")");
        }
        if (out.optional(",")) {
            out.list(out::expression);
        }
    }

    /** The source sees a generated name in a column's place, so the real one is spelled out. */
    private void namedValue(PhraseReader out) {
        TokenReader tokens = parser.tokens();
        Expr value = parser.expression();
        out.operand(value);
        String own = value instanceof Expr.Name column
                ? column.parts().get(column.parts().size() - 1)
                : null;
        if (out.optional("as")) {
            out.label();
        } else if (own == null) {
            throw tokens.error("an XML value without a name must be a column").withHint("Name it with AS.");
        } else if (own.matches("(?is)xml.*|.*:.*")) {
            // PostgreSQL escapes these in a column's name, but not in one that is given.
            throw tokens.unsupported("this column's own name in XML").withHint("Name it with AS.");
        } else {
            out.text(" AS " + Quoting.identifier(own));
        }
    }

    private void root(PhraseReader out) {
        out.expression().oneOf(", version");
        if (!out.optional("no value")) {
            out.expression();
        }
        if (out.optional(", standalone")) {
            out.oneOf("yes", "no value", "no");
        }
    }

    private void passing(PhraseReader out) {
        out.enclosed(parser.depth().nested(parser.operands()::operand)).oneOf("passing");
        out.optional("by ref", "by value");
        out.enclosed(parser.depth().nested(parser.operands()::operand));
        out.optional("by ref", "by value");
    }

    private void table(PhraseReader out) {
        if (out.optional("xmlnamespaces (")) {
            out.list(() -> {
                boolean isDefault = out.optional("default");
                out.enclosed(operators.restricted());
                if (!isDefault) {
                    out.oneOf("as").label();
                }
            });
            out.oneOf(") ,");
        }
        passing(out);
        List<String> labels = new ArrayList<>();
        out.oneOf("columns").list(() -> labels.add(column(out))).columns(labels);
    }

    private String column(PhraseReader out) {
        String name = out.label();
        if (!out.optional("for ordinality")) {
            out.type();
            while (true) {
                if (out.optional("path", "default")) {
                    out.enclosed(operators.restricted());
                } else if (!out.optional("not null", "null")) {
                    break;
                }
            }
        }
        return name;
    }
}
