package dev.ambit.postgres.system;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.ambit.postgres.system.SuppliedTable.Column;
import dev.ambit.sql.TextTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The columns of some catalog tables, as a resource lists them. */
public final class SystemTables {
    private final Map<String, List<Column>> tables;

    private SystemTables(Map<String, List<Column>> tables) {
        this.tables = tables;
    }

    /** The resource lies beside {@code owner}. */
    public static SystemTables read(Class<?> owner, String resource) {
        Map<String, List<Column>> tables = new LinkedHashMap<>();
        List<Column> columns = new ArrayList<>();
        for (String line : TextTable.lines(owner, resource)) {
            if (line.startsWith("[")) {
                columns = new ArrayList<>();
                tables.put(line.substring(1, line.length() - 1), columns);
            } else {
                for (String entry : Splitter.on(' ').split(line)) {
                    List<String> parts = Splitter.on(CharMatcher.anyOf(":=")).splitToList(entry);
                    columns.add(new Column(
                            parts.get(0),
                            parts.get(1).replace("char", "\"char\""),
                            parts.size() > 2 ? parts.get(2) : null));
                }
            }
        }
        return new SystemTables(tables);
    }

    /** Each as {@code schema.table}. */
    public Set<String> names() {
        return Collections.unmodifiableSet(tables.keySet());
    }

    /** The table with this name, whose rows {@code fill} makes; null if there is none. */
    public @Nullable SuppliedTable table(String name, Effort effort, Consumer<RowSink> fill) {
        List<Column> columns = tables.get(name);
        if (columns == null) {
            return null;
        }
        List<String> varying = columns.stream()
                .filter(column -> column.constant() == null)
                .map(Column::name)
                .toList();
        return new SuppliedTable(
                name,
                columns,
                (wanted, tests, action) -> fill.accept(new RowSink(varying, wanted, tests, action, effort)));
    }
}
