package dev.ambit.mysql.bind;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.algebra.Literal;
import dev.ambit.mysql.grammar.MysqlGrammar;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.QueryExpr;
import dev.ambit.sql.syntax.Token;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Labels an output that has no alias: a column by its name as it was typed, a string by its value, and all else by its text. */
final class MysqlLabels {
    /** The server cuts a label after so many bytes. */
    private static final int LONGEST = 255;

    private MysqlLabels() {}

    static String of(QueryExpr.Item item, boolean isMariaDb) {
        if (item.value() instanceof Expr.Name name) {
            return name.parts().get(name.parts().size() - 1);
        }
        String text = item.value() instanceof Expr.Constant constant
                ? ofConstant(constant, item.text(), isMariaDb)
                : hasIntroducer(item.value()) ? firstString(item.text()) : item.text();
        CharBuffer rest = CharBuffer.wrap(text);
        UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(LONGEST), true);
        return text.substring(0, rest.position());
    }

    /** Of strings that stand side by side, MySQL takes only the first. */
    private static String ofConstant(Expr.Constant constant, String typed, boolean isMariaDb) {
        return switch (constant.notation()) {
            case NUMBER -> constant.text();
            case BITS -> typed;
            case KEYWORD -> isMariaDb || constant.text().equals("NULL") ? constant.text() : typed;
            case STRING -> (isMariaDb ? constant.text() : firstString(typed)).stripLeading();
        };
    }

    /** As {@code N'text'} and {@code _binary 'text'} have. */
    private static boolean hasIntroducer(Expr value) {
        return value instanceof Expr.Phrase phrase
                && phrase.name().matches("(n|binary) literal")
                && phrase.operands().get(0) instanceof Expr.Constant constant
                && constant.notation() == Literal.Notation.STRING;
    }

    private static String firstString(String typed) {
        return MysqlGrammar.INSTANCE.tokens(typed, false).stream()
                .filter(token -> token.type() == Token.Type.STRING)
                .findFirst()
                .orElseThrow()
                .text();
    }
}
