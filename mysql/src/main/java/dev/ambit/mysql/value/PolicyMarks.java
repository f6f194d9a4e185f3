package dev.ambit.mysql.value;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import dev.ambit.algebra.SourceType;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.BoundSql;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a policy's values into what their columns call for. MySQL compares a number with any text, and finds {@code '1x'} equal to 1;
 * and it has no arrays. So the writer puts a mark after each such {@code ?}, and the value is checked and spread just before it is sent:
 *
 * <pre>{@code dept_id IN (?<NUMBERS>) with ["6", "14"] is sent as dept_id IN (6, 14)}</pre>
 */
public final class PolicyMarks {
    public static final String NUMBER = "/*number*/";
    public static final String NUMBERS = "/*numbers*/";
    public static final String TEXT = "/*text*/";
    public static final String TEXTS = "/*texts*/";

    /** Follows a value that has no mark. Whatever text it is compared with is then compared exactly. */
    private static final String EXACT = " /*M! COLLATE utf8mb4_nopad_bin */ /*!80017 COLLATE utf8mb4_0900_bin */";

    /** Begins each element of a list. No value that a caller or a claim gives can hold it. */
    static final char ELEMENT = '\0';

    private static final Pattern NUMERAL = Pattern.compile("-?[0-9]{1,40}(\\.[0-9]{1,25})?");

    /** A value is not a number, and its column is. */
    public static final class Misfit extends SQLDataException {
        private final int parameter;

        Misfit(int parameter) {
            super("a policy's value is not a number", "22018");
            this.parameter = parameter;
        }

        /** Counted from 1. */
        public int parameter() {
            return parameter;
        }
    }

    /** Text that is to take the type of what stands beside it. It is one value, or a list that begins with {@link #ELEMENT}. */
    record Untyped(@Nullable String text) implements Argument {
        /** A list without a mark is text for {@code FIND_IN_SET}. */
        @Override
        public void bind(PreparedStatement statement, int index) throws SQLException {
            statement.setString(
                    index, text != null && text.indexOf(ELEMENT) == 0 ? String.join(",", elements(text)) : text);
        }
    }

    /** A value of the caller's own, which {@code MATCHES} may compare as a policy's. */
    record Typed(@Nullable Object value, SourceType type) implements Argument {
        @Override
        public void bind(PreparedStatement statement, int index) throws SQLException {
            statement.setObject(index, value);
        }
    }

    private PolicyMarks() {}

    static BoundSql spread(BoundSql statement) throws SQLException {
        String sql = statement.sql();
        StringBuilder sent = new StringBuilder(sql.length());
        List<@Nullable Argument> arguments = new ArrayList<>();
        int copied = 0;
        int number = 0;
        for (int at = nextPlaceholder(sql, 0); at >= 0; at = nextPlaceholder(sql, at + 1)) {
            Argument argument = number < statement.arguments().size()
                    ? statement.arguments().get(number)
                    : null;
            number++;
            int after = at + 1;
            String mark = Stream.of(NUMBER, NUMBERS, TEXT, TEXTS)
                    .filter(each -> sql.startsWith(each, after))
                    .findFirst()
                    .orElse("");
            sent.append(sql, copied, at);
            copied = after + mark.length();
            if (mark.isEmpty() || argument == null || argument.type().isSameAs(MysqlTypes.BYTES)) {
                sent.append(argument instanceof Untyped value && value.text() != null ? "?" + EXACT : "?");
                arguments.add(argument);
                continue;
            }
            String text = textOf(argument);
            List<String> values = text == null
                    ? List.of()
                    : mark.equals(NUMBERS) || mark.equals(TEXTS) ? elements(text) : List.of(text);
            if (mark.equals(TEXT) || mark.equals(TEXTS)) {
                values.forEach(value -> arguments.add(new Typed(value, SourceType.TEXT)));
                values = Collections.nCopies(values.size(), "?");
            } else if (!values.stream().allMatch(NUMERAL.asMatchPredicate())) {
                throw new Misfit(number);
            }
            sent.append(values.isEmpty() ? "NULL" : String.join(", ", values));
        }
        return new BoundSql(sent.append(sql, copied, sql.length()).toString(), arguments);
    }

    private static @Nullable String textOf(Argument argument) {
        return argument instanceof Typed typed
                ? (typed.value() == null ? null : typed.value().toString())
                : ((Untyped) argument).text();
    }

    /** One value stands for a list of itself. */
    private static List<String> elements(String text) {
        if (text.indexOf(ELEMENT) != 0) {
            return List.of(text);
        }
        return text.length() == 1 ? List.of() : Splitter.on(ELEMENT).splitToList(text.substring(1, text.length() - 1));
    }

    /** The writer quotes only with {@code '} and backticks, and doubles either inside its own kind. */
    private static int nextPlaceholder(String sql, int from) {
        for (int at = from; at < sql.length(); at++) {
            char c = sql.charAt(at);
            if (c == '?') {
                return at;
            } else if (c == '\'' || c == '`') {
                at = sql.indexOf(c, at + 1);
                checkState(at >= 0, "a quote is not closed");
            }
        }
        return -1;
    }
}
