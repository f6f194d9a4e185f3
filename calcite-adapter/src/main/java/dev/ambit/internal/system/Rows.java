package dev.ambit.internal.system;

import static com.google.common.base.Preconditions.checkArgument;

import dev.ambit.postgres.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a catalog table, in those columns that differ from row to row or from caller to caller. */
final class Rows {
    private final List<String> columns;
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    Rows(String... columns) {
        this.columns = List.of(columns);
    }

    /** Each value's {@code toString()} is its text in PostgreSQL. */
    Rows add(@Nullable Object... values) {
        checkArgument(values.length == columns.size());
        rows.add(values);
        return this;
    }

    List<String> columns() {
        return columns;
    }

    /** One column, as the text of an array. */
    String array(String column) {
        int index = columns.indexOf(column);
        return Quoting.array(
                rows.stream().map(row -> Objects.toString(row[index], null)).toList());
    }
}
