package dev.ambit.trino.value;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.BoundSql;
import dev.ambit.sql.syntax.Token;
import dev.ambit.trino.grammar.TrinoGrammar;
import dev.ambit.trino.grammar.TrinoQuoting;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a statement's values into it. Trino converts no text to a number or a date by itself, and prunes no partition by an array. So the
 * writer marks each {@code ?} of a policy with the type that its place calls for, and the value is spelled so just before it is sent:
 *
 * <pre>{@code dept_id IN (?<list of bigint>) with ["6", "14"] is sent as dept_id IN (6, 14)}</pre>
 *
 * <p>Each value gets a line of its own, so that {@link #positionOf} can tell where in the written statement an error lies.
 */
public final class ValueMarks {
    private static final Pattern MARK = Pattern.compile("/\\*(list of )?([a-z0-9(), ]+)\\*/");
    private static final Pattern BEFORE_A_COUNT = Pattern.compile(".*(LIMIT|OFFSET|FIRST) ", Pattern.DOTALL);

    /** A value is not of its column's type. */
    public static final class ValueMisfit extends SQLDataException {
        private final int parameter;

        ValueMisfit(int parameter) {
            super("a value is not of its column's type", "22018");
            this.parameter = parameter;
        }

        /** Counted from 1; 0 if it is not known. */
        public int parameter() {
            return parameter;
        }
    }

    private ValueMarks() {}

    /** What follows a {@code ?} that is compared with a value of this type; empty if Ambit cannot spell such a value. */
    public static Optional<String> forOne(SourceType type) {
        return spelledAs(type).map(name -> "/*" + name + "*/");
    }

    /** The same inside the parentheses of {@code IN}. A list is text unless something says otherwise. */
    public static String forList(SourceType type) {
        return "/*list of " + spelledAs(type).orElse("varchar") + "*/";
    }

    /** An argument that is missing, as when a statement is only described, is sent as NULL. */
    public static BoundSql spread(BoundSql statement) throws SQLException {
        String sql = statement.sql();
        StringBuilder sent = new StringBuilder();
        List<@Nullable Argument> unspelled = new ArrayList<>();
        int copied = 0;
        for (Token token : TrinoGrammar.INSTANCE.tokens(sql, true)) {
            if (token.type() == Token.Type.PARAMETER) {
                int number = Integer.parseInt(token.text());
                Argument argument = number <= statement.arguments().size()
                        ? statement.arguments().get(number - 1)
                        : null;
                String before = sql.substring(copied, token.start());
                Matcher mark = MARK.matcher(sql).region(token.end(), sql.length());
                String value = mark.lookingAt()
                        ? marked(argument, mark.group(1) != null, mark.group(2), number)
                        : unmarked(argument, BEFORE_A_COUNT.matcher(before).matches());
                if (value.equals("?")) {
                    unspelled.add(argument);
                }
                sent.append(before).append('\n').append(value).append('\n');
                copied = token.end();
            }
        }
        return new BoundSql(sent.append(sql, copied, sql.length()).toString(), unspelled);
    }

    /** The place, counted from 1, in the statement as it was before it was spread. {@code line} and {@code column} count from 1 too. */
    public static int positionOf(String spread, int line, int column) {
        List<String> lines = Splitter.on('\n').splitToList(spread);
        int before = 0;
        for (int i = 0; i < Math.min(line - 1, lines.size()); i++) {
            before += i % 2 == 0 ? lines.get(i).codePointCount(0, lines.get(i).length()) : 1;
        }
        return before + (line % 2 == 0 ? 1 : column);
    }

    private static Optional<String> spelledAs(SourceType type) {
        if (type.family() == Family.TEXT) {
            return Optional.of("varchar");
        }
        return TrinoTypes.declared(type)
                .map(known -> known.base().matches("tinyint|smallint|integer")
                        ? "bigint"
                        : known.base().equals("decimal") ? known.sql() : known.base())
                .filter(name ->
                        name.matches("bigint|decimal.*|real|double|boolean|date|time|timestamp.*|uuid|ipaddress"));
    }

    private static String unmarked(@Nullable Argument argument, boolean isCount) {
        if (argument instanceof TrinoLiteral literal) {
            return isCount && literal.text() != null && literal.text().matches("[0-9]+")
                    ? literal.text()
                    : literal.sql();
        } else if (argument instanceof UntypedText untyped && untyped.isList()) {
            return untyped.elements().stream()
                    .map(TrinoQuoting::string)
                    .collect(joining(", ", "CAST(ARRAY[", "] AS array(varchar))"));
        }
        return argument != null ? "?" : isCount ? "1" : "NULL";
    }

    private static String marked(@Nullable Argument argument, boolean isList, String type, int number)
            throws ValueMisfit {
        List<String> texts = argument instanceof UntypedText untyped
                ? untyped.elements()
                : argument instanceof TrinoLiteral literal
                        ? Stream.ofNullable(literal.text()).toList()
                        : List.of();
        if (texts.isEmpty()) {
            return isList ? "SELECT CAST(NULL AS " + type + ") WHERE FALSE" : "CAST(NULL AS " + type + ")";
        } else if ((!isList && texts.size() > 1) || !texts.stream().allMatch(text -> fits(text, type))) {
            throw new ValueMisfit(number);
        }
        return texts.stream().map(text -> literal(text, type)).collect(joining(", "));
    }

    /**
     * Trino itself refuses a literal that it cannot read, before it reads any row. These are the ones that it would read as a wider type,
     * to which it would then convert the column, and that could overflow on a hidden value.
     */
    private static boolean fits(String text, String type) {
        if (type.equals("bigint")) {
            return Longs.tryParse(text) != null;
        } else if (type.startsWith("timestamp")) {
            return Moment.of(TrinoLiteral.typed("timestamp", text).type())
                    .filter(given -> type.endsWith("zone") || given.kind() == Moment.Kind.LOCAL)
                    .isPresent();
        }
        return Digits.named(type)
                .map(column -> Digits.of(TrinoLiteral.typed("decimal", text).type())
                        .filter(given -> given.and(column).fits())
                        .isPresent())
                .orElse(true);
    }

    private static String literal(String text, String type) {
        return switch (type) {
            case "bigint" -> text;
            case "varchar" -> TrinoQuoting.string(text);
            default -> TrinoLiteral.typed(type.replaceFirst("[( ].*", ""), text).sql();
        };
    }
}
