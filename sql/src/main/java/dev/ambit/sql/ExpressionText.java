package dev.ambit.sql;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Operands;
import dev.ambit.sql.syntax.Token;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An expression as somebody wrote it, whose names and calls can be replaced while all else keeps its spelling. */
public final class ExpressionText {
    /** Formulas that each use another twice would double the text at every level. */
    private static final int LONGEST = 1 << 20;

    private final String text;
    private final Expr tree;
    private final List<Token> tokens;
    private final Map<Position, Integer> places = new HashMap<>();

    /** Anything but one whole expression is refused, so that no text can close a parenthesis that is put around it. */
    public ExpressionText(Grammar grammar, String text) {
        this.text = text;
        this.tree = Parser.expression(grammar, text).tree();
        this.tokens = grammar.tokens(text, false);
        for (int i = 0; i < tokens.size(); i++) {
            places.putIfAbsent(tokens.get(i).position(), i);
        }
    }

    public Expr tree() {
        return tree;
    }

    /** Those outside its subqueries and lambdas. */
    public List<Expr.Name> names() {
        return Operands.within(tree).stream()
                .filter(Expr.Name.class::isInstance)
                .map(Expr.Name.class::cast)
                .toList();
    }

    /** Whether it may read names besides its {@link #names()}. */
    public boolean hasInnerNames() {
        return Operands.within(tree).stream()
                .anyMatch(part -> part instanceof Expr.Subquery || part instanceof Expr.Lambda);
    }

    /** The text in parentheses, with each name replaced for which {@code replacement} has something. */
    public String withNames(Function<Expr.Name, Optional<String>> replacement) {
        Map<Expr, String> replacements = new HashMap<>();
        names().forEach(name -> replacement.apply(name).ifPresent(sql -> replacements.put(name, sql)));
        return with(replacements);
    }

    /** The same for these names and calls, none of which may lie inside another. */
    String with(Map<? extends Expr, String> replacements) {
        StringBuilder result = new StringBuilder("(");
        int done = tokens.get(0).start();
        for (Expr part : replacements.keySet().stream()
                .sorted(Comparator.comparingInt(this::first))
                .toList()) {
            result.append(text, done, tokens.get(first(part)).start()).append(replacements.get(part));
            done = tokens.get(last(part)).end();
            if (result.length() > LONGEST) {
                throw new AmbitException(SqlState.SIZE_LIMIT, "the formula is too large once it is spelled out");
            }
        }
        // Up to the last token only: a comment at the end would swallow the parenthesis.
        return result.append(text, done, tokens.get(tokens.size() - 2).end())
                .append(')')
                .toString();
    }

    String textOf(Expr.Call call) {
        return between(first(call), last(call));
    }

    /** What stands in a call's parentheses, after any {@code DISTINCT} or {@code ALL}. */
    String argumentOf(Expr.Call call) {
        int open = first(call) + 1;
        boolean hasQuantifier =
                tokens.get(open + 1).is("distinct") || tokens.get(open + 1).is("all");
        return between(open + (hasQuantifier ? 2 : 1), closing(open) - 1);
    }

    /** The condition in a call's {@code FILTER (WHERE ...)}. */
    Optional<String> filterOf(Expr.Call call) {
        return call.aggregation().filter() == null
                ? Optional.empty()
                : Optional.of(between(closing(first(call) + 1) + 4, last(call) - 1));
    }

    private int first(Expr part) {
        return requireNonNull(places.get(part.position()));
    }

    private int last(Expr part) {
        if (part instanceof Expr.Name name) {
            return first(name) + 2 * (name.parts().size() - 1);
        }
        int end = closing(first(part) + 1);
        return ((Expr.Call) part).aggregation().filter() == null ? end : closing(end + 2);
    }

    private int closing(int open) {
        int end = open;
        for (int depth = 1; depth > 0; ) {
            end++;
            depth += tokens.get(end).isSymbol("(") ? 1 : tokens.get(end).isSymbol(")") ? -1 : 0;
        }
        return end;
    }

    private String between(int first, int last) {
        return text.substring(tokens.get(first).start(), tokens.get(last).end());
    }
}
