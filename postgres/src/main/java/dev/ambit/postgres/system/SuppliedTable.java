package dev.ambit.postgres.system;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table function whose rows Ambit makes itself, as for {@code pg_class}. They travel as parameters, so that the text of a
 * statement does not grow with them.
 */
public final class SuppliedTable extends SqlSpecialOperator {
    /**
     * One column.
     *
     * @param type as a cast spells it
     * @param constant the value of every row; null if the rows give their own
     */
    public record Column(String name, String type, @Nullable String constant) {}

    /** Makes the rows. Each value is its text in PostgreSQL. */
    public interface Reader {
        /** Gives the named {@code columns} of each row that passes the {@code tests}, which go by their columns' names. */
        void read(List<String> columns, Map<String, Predicate<String>> tests, Consumer<List<@Nullable String>> action);
    }

    private final List<Column> columns;
    private final Reader reader;

    SuppliedTable(String name, List<Column> columns, Reader reader) {
        super(name, SqlKind.OTHER);
        this.columns = List.copyOf(columns);
        this.reader = reader;
    }

    public List<Column> columns() {
        return columns;
    }

    public Reader reader() {
        return reader;
    }
}
