package dev.ambit.sql.escape;

import com.google.common.collect.Comparators;
import dev.ambit.error.AmbitException;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the escapes among a text's tokens, and the template for each. */
final class EscapeReader {
    static final Pattern ARGUMENT = Pattern.compile("#([1-9])");

    /** The tokens from {@code first} up to, and without, {@code end}. */
    record Span(int first, int end) {}

    /** {@code close} is the index of its closing brace. */
    record Escape(String template, List<Span> arguments, int close) {}

    private final EscapeSpelling spelling;
    private final List<Token> tokens = new ArrayList<>();

    /** By the index of each bracket that opens, that of the one that closes it. */
    private final Map<Integer, Integer> closers = new HashMap<>();

    EscapeReader(String sql, EscapeSpelling spelling) {
        this.spelling = spelling;
        try {
            Lexer lexer = spelling.lexer(sql);
            for (Token token = lexer.next(); token.type() != Token.Type.END; token = lexer.next()) {
                tokens.add(token);
            }
        } catch (AmbitException unreadable) {
            // The parser will come to the same place, and report it.
        }
        pairBrackets();
    }

    List<Token> tokens() {
        return tokens;
    }

    /** Empty unless a well-formed escape begins at this token. */
    Optional<Escape> at(int open) {
        Integer close = closers.get(open);
        if (close == null
                || !tokens.get(open).isSymbol("{")
                || close < open + 3
                || tokens.get(open + 1).type() != Token.Type.WORD) {
            return Optional.empty();
        }
        String keyword = tokens.get(open + 1).text();
        Span body = new Span(open + 2, close);
        return keyword.equals("fn")
                ? function(body)
                : spelling.clause(keyword).map(template -> new Escape(template, List.of(body), close));
    }

    private Optional<Escape> function(Span body) {
        Optional<Escape> asWritten = Optional.of(new Escape("#1", List.of(body), body.end()));
        Token function = tokens.get(body.first());
        if (function.type() != Token.Type.WORD) {
            return Optional.empty();
        } else if (body.end() == body.first() + 1) {
            return asWritten;
        } else if (!tokens.get(body.first() + 1).isSymbol("(")
                || closers.getOrDefault(body.first() + 1, 0) != body.end() - 1) {
            return Optional.empty();
        }

        String name = function.text();
        List<Span> arguments = new ArrayList<>();
        for (Span argument : betweenCommas(body.first() + 2, body.end() - 1)) {
            if (argument.first() == argument.end()) {
                return Optional.empty();
            }
            // A column may be named like one of JDBC's keywords, so only the dialect's list can tell.
            Token word = tokens.get(argument.first());
            if (argument.end() == argument.first() + 1
                    && word.type() == Token.Type.WORD
                    && !spelling.function(name + ":" + word.text()).isEmpty()) {
                name = name + ":" + word.text();
            } else {
                arguments.add(argument);
            }
        }
        Map<Integer, String> templates = spelling.function(name);
        return templates.isEmpty()
                ? asWritten
                : Optional.ofNullable(templates.get(arguments.size()))
                        .filter(template -> keepsParametersInOrder(template, arguments))
                        .map(template -> new Escape(template, arguments, body.end()));
    }

    /** A {@code ?} is known by its place, so one that passed another would get the other's value. */
    private boolean keepsParametersInOrder(String template, List<Span> arguments) {
        return Comparators.isInOrder(
                ARGUMENT.matcher(template)
                        .results()
                        .map(number -> arguments.get(Integer.parseInt(number.group(1)) - 1))
                        .filter(this::hasQuestionMark)
                        .toList(),
                Comparator.comparingInt(Span::first));
    }

    private boolean hasQuestionMark(Span span) {
        return tokens.subList(span.first(), span.end()).stream()
                .anyMatch(token ->
                        token.type() == Token.Type.OPERATOR && token.text().contains("?"));
    }

    private List<Span> betweenCommas(int first, int end) {
        List<Span> parts = new ArrayList<>();
        int start = first;
        for (int i = first; i < end; i = closers.getOrDefault(i, i) + 1) {
            if (tokens.get(i).isSymbol(",")) {
                parts.add(new Span(start, i));
                start = i + 1;
            }
        }
        if (first < end) {
            parts.add(new Span(start, end));
        }
        return parts;
    }

    /** Stops at a bracket of the wrong kind, since what it was to close is anybody's guess. */
    private void pairBrackets() {
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            String symbol = tokens.get(i).type() == Token.Type.PUNCTUATION
                    ? tokens.get(i).text()
                    : " ";
            int kind = ")]}".indexOf(symbol);
            if ("([{".contains(symbol)) {
                open.push(i);
            } else if (kind >= 0) {
                if (open.isEmpty() || "([{".indexOf(tokens.get(open.element()).text()) != kind) {
                    return;
                }
                closers.put(open.pop(), i);
            }
        }
    }
}
