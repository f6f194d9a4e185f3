package dev.ambit.rollout;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.Answer;
import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.Node;
import dev.ambit.core.text.Csv;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.run.SourceErrors;
import dev.ambit.source.value.ValueType;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * As this user, this SQL gives these rows in this order, or is refused.
 *
 * @param rows PostgreSQL's text, with booleans spelled out; null if it must be refused
 * @param sqlState that of the refusal; null for any refusal
 */
record PolicyTest(
        String name,
        String user,
        String sql,
        @Nullable List<List<@Nullable String>> rows,
        @Nullable String sqlState) {
    /** A mistake in the SQL, or a database that is down, must not pass for a policy at work. */
    private static final Set<String> REFUSALS = Set.of(
            SqlState.UNKNOWN_TABLE,
            SqlState.UNKNOWN_COLUMN,
            SqlState.UNKNOWN_FUNCTION,
            SqlState.UNKNOWN_OBJECT,
            SqlState.FORBIDDEN,
            SqlState.READ_ONLY);

    static List<PolicyTest> readAll(Path file) {
        return Files.notExists(file)
                ? List.of()
                : ModelDocument.readOther(file).items().stream()
                        .map(PolicyTest::read)
                        .toList();
    }

    private static PolicyTest read(Node test) {
        test.withKeys("name", "as", "sql", "rows", "refused");
        Optional<Node> state = test.optional("refused").filter(Node::isText);
        if (test.optional("rows").isPresent() == (state.isPresent() || test.flag("refused"))) {
            throw test.error("needs either \"rows\" or \"refused\"");
        }
        String sql = test.required("sql").lines();
        return new PolicyTest(
                requireNonNullElse(test.text("name"), sql),
                test.required("as").text(),
                sql,
                test.optional("rows")
                        .map(all -> all.items().stream().map(PolicyTest::row).toList())
                        .orElse(null),
                state.map(Node::text).orElse(null));
    }

    private static List<@Nullable String> row(Node row) {
        List<@Nullable String> cells = new ArrayList<>();
        row.items().forEach(cell -> cells.add(cell.isNull() ? null : cell.scalar()));
        return cells;
    }

    /** Why it failed, if it did. That names a place and no value, since a failing test may have read what should be hidden. */
    Optional<String> run(Engine engine) {
        try (Answer answer = engine.queries()
                .run(Query.of(new Origin(user, "check"), sql, Query.Options.NONE), new Cancellation())) {
            return rows == null ? Optional.of("it was answered") : difference(answer, rows);
        } catch (AmbitException e) {
            boolean expected = rows == null
                    && (sqlState == null ? REFUSALS.contains(e.sqlState()) : sqlState.equals(e.sqlState()));
            return expected
                    ? Optional.empty()
                    : Optional.of(
                            "it ended with " + e.sqlState() + (e.sqlState().startsWith("22") ? "" : ": " + e.reason()));
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }

    private static Optional<String> difference(Answer answer, List<List<@Nullable String>> expected)
            throws SQLException {
        int count = 0;
        for (; answer.next(); count++) {
            if (count == expected.size()) {
                return Optional.of("it gave more than " + count + " rows");
            }
            List<@Nullable String> row = expected.get(count);
            if (row.size() != answer.columns().size()) {
                return Optional.of("it gave " + answer.columns().size() + " columns, not " + row.size());
            }
            for (int i = 0; i < row.size(); i++) {
                if (!isSame(row.get(i), answer.text(i), answer.columns().get(i).type())) {
                    return Optional.of("row " + (count + 1) + " differs in the column \""
                            + answer.columns().get(i).label() + "\"");
                }
            }
        }
        return count == expected.size()
                ? Optional.empty()
                : Optional.of("it gave " + count + " rows, not " + expected.size());
    }

    private static boolean isSame(@Nullable String expected, @Nullable String actual, ValueType type) {
        if (expected == null || actual == null) {
            return Objects.equals(expected, actual);
        } else if (type.isNumber() && Csv.isFinite(actual) && Csv.isFinite(expected.toLowerCase(Locale.ROOT))) {
            return new BigDecimal(expected).compareTo(new BigDecimal(actual)) == 0;
        }
        return expected.equals(type == ValueType.BOOLEAN ? String.valueOf(ValueType.isTrue(actual)) : actual);
    }
}
