package dev.ambit.mysql.grammar;

import com.google.common.base.Ascii;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Token;
import java.util.Set;

/** Reads the types that {@code CAST} and {@code JSON_TABLE} name. */
final class CastTypes {
    private static final Set<String> NAMES = Set.of(
            "bigint",
            "binary",
            "bit",
            "blob",
            "bool",
            "boolean",
            "char",
            "character",
            "date",
            "datetime",
            "dec",
            "decimal",
            "double",
            "float",
            "int",
            "integer",
            "json",
            "longtext",
            "mediumint",
            "mediumtext",
            "nchar",
            "numeric",
            "real",
            "signed",
            "smallint",
            "text",
            "time",
            "timestamp",
            "tinyint",
            "unsigned",
            "varbinary",
            "varchar",
            "year");

    private static final Set<String> SECOND_WORDS =
            Set.of("int", "integer", "precision", "unsigned", "ascii", "unicode", "binary");

    private CastTypes() {}

    /** The type in lower case, as the server is to be sent it: {@code decimal(10,2)}. Whether it may stand here is left to the server. */
    static String type(TokenReader tokens) {
        if (!tokens.peek().isAnyOf(NAMES)) {
            throw tokens.unexpected("a type, such as CHAR, SIGNED, DECIMAL(10,2), DATE or DATETIME");
        }
        StringBuilder type = new StringBuilder(tokens.take().text());
        if (tokens.at("(")) {
            type.append('(')
                    .append(String.join(
                            ",",
                            tokens.parenthesized(
                                    () -> tokens.list(() -> tokens.expect(Token.Type.NUMBER, "a number")))))
                    .append(')');
        }
        if (tokens.peek().isAnyOf(SECOND_WORDS)) {
            type.append(' ').append(tokens.take().text());
        }
        if (tokens.accept("character", "set") || tokens.accept("charset")) {
            type.append(" character set ").append(characterSetOrCollation(tokens));
        }
        if (tokens.accept("collate")) {
            type.append(" collate ").append(characterSetOrCollation(tokens));
        }
        return type.toString();
    }

    /** Quoted, since any name may be given. */
    static String characterSetOrCollation(TokenReader tokens) {
        return MysqlQuoting.identifier(Ascii.toLowerCase(
                tokens.peek().type() == Token.Type.STRING ? tokens.take().text() : tokens.label()));
    }
}
