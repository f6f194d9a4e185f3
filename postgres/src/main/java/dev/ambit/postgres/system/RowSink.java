package dev.ambit.postgres.system;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a catalog table as they are made, and passes on what the query needs of them. It keeps none. */
public final class RowSink {

    private final List<String> wanted;
    private final Map<String, Predicate<String>> tests;
    private final Consumer<List<@Nullable String>> action;
    private final Effort effort;
    private List<String> columns = List.of();

    RowSink(
            List<String> wanted,
            Map<String, Predicate<String>> tests,
            Consumer<List<@Nullable String>> action,
            Effort effort) {

        this.wanted = wanted;
        this.tests = tests;
        this.action = action;
        this.effort = effort;
    }

    /** Names the values of the rows that follow. Any other column is NULL, unless {@code constants.txt} gives it a value. */
    public RowSink of(String... names) {
        columns = List.of(names);

        return this;
    }

    /** False if no row with this value is needed, so that all of them can be skipped at once. */
    public boolean mayHave(String column, @Nullable Object value) {
        effort.spend(1);
        Predicate<String> test = tests.get(column);
        return test == null || (value != null && test.test(value.toString()));
    }

    /** Each value's {@code toString()} is its text in PostgreSQL. */
    public RowSink add(@Nullable Object... values) {
        checkArgument(values.length == columns.size());
        effort.spend(1);
        for (String column : tests.keySet()) {
            if (!mayHave(column, value(column, values))) {
                return this;
            }
        }
        List<@Nullable String> row = new ArrayList<>(wanted.size());
        wanted.forEach(column -> row.add(Objects.toString(value(column, values), null)));
        action.accept(row);
        return this;
    }

    private @Nullable Object value(String column, @Nullable Object[] values) {
        int index = columns.indexOf(column);
        return index < 0 ? null : values[index];
    }
}
