package dev.ambit.postgres.grammar;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.ambit.algebra.Literal.Notation;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Token;
import dev.ambit.sql.syntax.TypeName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Type names, with the standard's spellings turned into PostgreSQL's own. */
final class TypeParser {
    private static final Map<String, String> SYNONYMS = Map.of(
            "int",
            "int4",
            "integer",
            "int4",
            "smallint",
            "int2",
            "bigint",
            "int8",
            "real",
            "float4",
            "boolean",
            "bool");
    private static final Set<String> WITH_MODIFIERS = Set.of(
            "float",
            "decimal",
            "dec",
            "numeric",
            "bit",
            "char",
            "character",
            "nchar",
            "varchar",
            "time",
            "timestamp",
            "interval");
    private static final Set<String> INTERVAL_FIELDS = Set.of("year", "month", "day", "hour", "minute", "second");
    private static final int REAL_BITS = 24;

    private TypeParser() {}

    /** Whether a type that is spelled in keywords comes next, with a string after it. */
    static boolean atTypedLiteral(TokenReader tokens) {
        Token next = tokens.peek(1);
        if (tokens.at("double", "precision") || tokens.at("national", "character")) {
            return true;
        } else if (tokens.peek().isAnyOf(WITH_MODIFIERS)) {
            return next.type() == Token.Type.STRING
                    || next.is("(")
                    || next.is("varying")
                    || ((next.is("with") || next.is("without"))
                            && tokens.peek(2).is("time"));
        }
        return tokens.peek().isAnyOf(SYNONYMS.keySet()) && next.type() == Token.Type.STRING;
    }

    static Expr typedLiteral(TokenReader tokens) {
        TypeName type = scalar(tokens, false);
        Position position = tokens.position();
        Expr text = new Expr.Constant(Notation.STRING, tokens.expect(Token.Type.STRING, "a string"), position);
        if (type.name().equals("interval") && type.modifiers().isEmpty()) {
            type = interval(tokens, type.position());
        }
        return new Expr.Cast(text, type, type.position());
    }

    static TypeName type(TokenReader tokens) {
        TypeName type = scalar(tokens, true);
        boolean array = tokens.accept("array");
        while (tokens.accept("[")) {
            if (!tokens.at("]")) {
                integer(tokens);
            }
            tokens.expect("]");
            array = true;
        }
        return new TypeName(
                type.schema(), type.name(), type.modifiers(), type.intervalFields(), array, type.position());
    }

    /** In a cast, but not before a literal, {@code char} and {@code bit} have a length of one. */
    private static TypeName scalar(TokenReader tokens, boolean inCast) {
        Position position = tokens.position();
        if (tokens.accept("double", "precision")) {
            return BuiltIns.type("float8", List.of(), position);
        } else if (tokens.peek().isAnyOf(SYNONYMS.keySet())) {
            return BuiltIns.type(requireNonNull(SYNONYMS.get(tokens.take().text())), List.of(), position);
        }
        tokens.accept("national");
        if (!tokens.peek().isAnyOf(WITH_MODIFIERS)) {
            return named(tokens);
        }
        String keyword = tokens.take().text();
        boolean varying = tokens.accept("varying");
        List<Integer> modifiers = modifiers(tokens);
        List<Integer> length = inCast && modifiers.isEmpty() && !varying ? List.of(1) : modifiers;
        return switch (keyword) {
            case "float" -> {
                boolean narrow = !modifiers.isEmpty() && modifiers.get(0) <= REAL_BITS;
                yield BuiltIns.type(narrow ? "float4" : "float8", List.of(), position);
            }
            case "bit" -> BuiltIns.type(varying ? "varbit" : "bit", length, position);
            case "char", "character", "nchar" -> BuiltIns.type(varying ? "varchar" : "bpchar", length, position);
            case "time", "timestamp" -> BuiltIns.type(keyword + zoneSuffix(tokens), modifiers, position);
            case "interval" ->
                modifiers.isEmpty() ? interval(tokens, position) : BuiltIns.type(keyword, modifiers, position);
            case "varchar" -> BuiltIns.type(keyword, modifiers, position);
            default -> BuiltIns.type("numeric", modifiers, position);
        };
    }

    private static TypeName named(TokenReader tokens) {
        Position position = tokens.position();
        if (!tokens.atFunctionName()) {
            throw tokens.unexpected("a type");
        }
        String name = tokens.label();
        String schema = null;
        if (tokens.accept(".")) {
            schema = name;
            name = tokens.label();
        }
        return new TypeName(schema, name, modifiers(tokens), "", false, position);
    }

    private static String zoneSuffix(TokenReader tokens) {
        boolean zoned = tokens.accept("with", "time");
        if (zoned || tokens.accept("without", "time")) {
            tokens.expect("zone");
        }
        return zoned ? "tz" : "";
    }

    private static TypeName interval(TokenReader tokens, Position position) {
        String fields = "";
        if (tokens.peek().isAnyOf(INTERVAL_FIELDS)) {
            fields = tokens.take().text();
            if (tokens.accept("to")) {
                fields += " to " + tokens.expectOneOf("month", "hour", "minute", "second");
            }
        }
        List<Integer> precision = fields.endsWith("second") ? modifiers(tokens) : List.of();
        return new TypeName("pg_catalog", "interval", precision, fields, false, position);
    }

    private static List<Integer> modifiers(TokenReader tokens) {
        return tokens.at("(") ? tokens.parenthesized(() -> tokens.list(() -> integer(tokens))) : List.of();
    }

    private static int integer(TokenReader tokens) {
        int sign = tokens.accept("-") ? -1 : 1;
        Integer value = tokens.peek().type() == Token.Type.NUMBER
                ? Ints.tryParse(tokens.peek().text())
                : null;
        if (value == null) {
            throw tokens.unexpected("a whole number");
        }
        tokens.take();
        return sign * value;
    }
}
