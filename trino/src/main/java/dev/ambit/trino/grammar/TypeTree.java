package dev.ambit.trino.grammar;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import dev.ambit.error.AmbitException;
import dev.ambit.sql.parse.TokenReader;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A type as Trino spells it, in a cast or in its catalog.
 *
 * @param base such as {@code decimal}, {@code row} or {@code timestamp with time zone}
 * @param sizes a length, or a precision and a scale
 * @param parts an array's element, a map's key and value, or a row's fields
 */
public record TypeTree(String base, List<Integer> sizes, List<Part> parts) {
    private static final int MOST_DEPTH = 100;

    /** {@code name} is empty unless it is a field that has one. {@code spelling} is that name in SQL. */
    public record Part(String name, String spelling, TypeTree type) {}

    /** Empty if the text is no type that Ambit can read. */
    public static Optional<TypeTree> of(String text) {
        try {
            TokenReader tokens = TokenReader.of(TrinoGrammar.INSTANCE, text);
            return Optional.of(read(tokens)).filter(type -> tokens.peek().type() == Token.Type.END);
        } catch (AmbitException unreadable) {
            return Optional.empty();
        }
    }

    static TypeTree read(TokenReader tokens) {
        return read(tokens, 0);
    }

    public String sql() {
        Stream<String> inside = Stream.concat(
                sizes.stream().map(String::valueOf),
                parts.stream().map(part -> (part.spelling() + " " + part.type().sql()).strip()));
        String list = sizes.isEmpty() && parts.isEmpty()
                ? ""
                : inside.collect(joining(parts.isEmpty() ? "," : ", ", "(", ")"));
        int space = base.indexOf(" with ");
        return space < 0 ? base + list : base.substring(0, space) + list + base.substring(space);
    }

    public int size(int index, int otherwise) {
        return index < sizes.size() ? sizes.get(index) : otherwise;
    }

    private static TypeTree read(TokenReader tokens, int depth) {
        Token first = tokens.peek();
        if (first.type() != Token.Type.WORD || !TrinoQuoting.isPlain(first.text()) || depth > MOST_DEPTH) {
            throw tokens.unexpected("a type, such as varchar, bigint, decimal(10,2) or date");
        }
        String word = tokens.take().text();
        if (word.matches("array|map|row")) {
            String closing = tokens.expectOneOf("(", "<").equals("(") ? ")" : ">";
            List<Part> parts = tokens.list(() -> part(tokens, word.equals("row") && atFieldName(tokens), depth + 1));
            tokens.expect(closing);
            return new TypeTree(word, List.of(), parts);
        } else if (word.equals("interval")) {
            String from = tokens.expectOneOf("year", "day");
            tokens.expect("to");
            return new TypeTree(
                    "interval " + from + " to " + tokens.expectOneOf("month", "second"), List.of(), List.of());
        } else if (word.equals("double")) {
            tokens.accept("precision");
        }
        List<Integer> sizes = tokens.at("(") ? tokens.parenthesized(() -> tokens.list(() -> size(tokens))) : List.of();
        boolean hasZone = tokens.accept("with", "time");
        if (hasZone || tokens.accept("without", "time")) {
            tokens.expect("zone");
        }
        return new TypeTree(
                (word.equals("int") ? "integer" : word) + (hasZone ? " with time zone" : ""), sizes, List.of());
    }

    private static boolean atFieldName(TokenReader tokens) {
        return tokens.peek(1).isLabel()
                && !tokens.peek(1).isAnyOf(Set.of("with", "without", "precision"))
                && !(tokens.at("interval") && tokens.peek(2).is("to"));
    }

    private static Part part(TokenReader tokens, boolean isNamed, int depth) {
        if (!isNamed) {
            return new Part("", "", read(tokens, depth));
        }
        boolean isBare = tokens.peek().type() == Token.Type.WORD;
        String name = tokens.label();
        return new Part(
                name,
                isBare ? TrinoQuoting.identifierIfNeeded(name) : TrinoQuoting.identifier(name),
                read(tokens, depth));
    }

    private static int size(TokenReader tokens) {
        Integer size = tokens.peek().type() == Token.Type.NUMBER
                ? Ints.tryParse(tokens.peek().text())
                : null;
        if (size == null) {
            throw tokens.unexpected("a whole number");
        }
        tokens.take();
        return size;
    }
}
