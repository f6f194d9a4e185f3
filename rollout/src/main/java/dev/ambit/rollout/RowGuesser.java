package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.value.DataType;
import java.sql.JDBCType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds each table's department and owner columns, or else the one table that it belongs to. */
final class RowGuesser {
    /** The likeliest names first. */
    private static final List<String> DEPARTMENT_NAMES = List.of("dept_id", "department_id", "create_dept");

    private static final List<String> OWNER_NAMES =
            List.of("owner_id", "owner_user_id", "user_id", "created_by", "create_by", "creator_id", "create_user_id");
    private static final Set<JDBCType> WHOLE_NUMBERS = Set.of(JDBCType.SMALLINT, JDBCType.INTEGER, JDBCType.BIGINT);

    private final Map<String, StoredTable> tables;
    private final @Nullable KnownDirectory directory;
    private final Map<String, RowGuess> guesses = new HashMap<>();

    /** {@code tables} are by their names in the model. */
    RowGuesser(Map<String, StoredTable> tables, @Nullable KnownDirectory directory) {
        this.tables = tables;
        this.directory = directory;
    }

    RowGuess guess(String name) {
        RowGuess known = guesses.get(name);
        if (known == null) {
            // So that foreign keys in a circle find no parent.
            guesses.put(name, new RowGuess.Unsure("its foreign keys lead in a circle"));
            known = guess(name, requireNonNull(tables.get(name)));
            guesses.put(name, known);
        }
        return known;
    }

    private RowGuess guess(String name, StoredTable table) {
        if (directory != null && directory.isPlumbing(name)) {
            return new RowGuess.Unsure("it is a part of the directory");
        } else if (directory != null && name.equals(KnownDirectory.DEPARTMENTS)) {
            return new RowGuess.Sure("all");
        } else if (table.computed()) {
            return new RowGuess.Unsure("it is a view, whose columns may come from anywhere");
        }
        List<String> departments = candidates(table, KnownDirectory.DEPARTMENTS, DEPARTMENT_NAMES);
        List<String> owners = directory != null && name.equals(KnownDirectory.USERS)
                ? List.of(directory.userKey())
                : candidates(table, KnownDirectory.USERS, OWNER_NAMES);
        if (departments.size() > 1 || (departments.isEmpty() && owners.size() > 1)) {
            return new RowGuess.Unsure("any of these could decide who sees a row: "
                    + String.join(", ", departments.isEmpty() ? owners : departments));
        }
        // A row that extends a user, as a profile does, goes with that user.
        boolean extendsUser = departments.isEmpty()
                && !owners.isEmpty()
                && owners.equals(table.table().primaryKey())
                && !parents(table).isEmpty();
        if (extendsUser || (departments.isEmpty() && owners.isEmpty())) {
            return via(table);
        }
        Map<String, String> rows = new LinkedHashMap<>();
        departments.forEach(column -> rows.put("deptColumn", column));
        if (owners.size() == 1) {
            rows.put("userColumn", owners.get(0));
        }
        return new RowGuess.Sure(rows);
    }

    private RowGuess via(StoredTable table) {
        List<StoredTable.ForeignKey> parents = parents(table);
        if (parents.size() != 1) {
            return new RowGuess.Unsure(
                    parents.isEmpty()
                            ? "it has no department or owner column, and no foreign key to a table that has"
                            : "it could follow any of: "
                                    + parents.stream()
                                            .map(key -> key.columns().get(0) + " to " + key.targetName())
                                            .collect(joining(", ")));
        }
        StoredTable.ForeignKey key = parents.get(0);
        return new RowGuess.Sure(Map.of(
                "via",
                ImmutableMap.of(
                        "column",
                        key.columns().get(0),
                        "table",
                        target(key),
                        "key",
                        key.targetColumns().get(0))));
    }

    /** The foreign keys to tables whose rows are limited. One that says who last touched a row is no parent. */
    private List<StoredTable.ForeignKey> parents(StoredTable table) {
        return table.foreignKeys().stream()
                .filter(key -> key.columns().size() == 1 && tables.containsKey(target(key)))
                .filter(key -> !target(key).equals(KnownDirectory.USERS)
                        || key.columns().equals(table.table().primaryKey()))
                .filter(key -> guess(target(key)) instanceof RowGuess.Sure sure && sure.rows() instanceof Map)
                .toList();
    }

    /** The column with the likeliest name, or else all that refer to {@code target}. */
    private List<String> candidates(StoredTable table, String target, List<String> names) {
        for (String name : names) {
            for (StoredTable.Column column : table.columns()) {
                if (Draft.snakeCase(column.name()).equals(name) && canReferTo(table, column, target)) {
                    return List.of(column.name());
                }
            }
        }
        return table.foreignKeys().stream()
                .filter(key -> key.columns().size() == 1 && target(key).equals(target))
                .map(key -> key.columns().get(0))
                .filter(column -> !Draft.snakeCase(column).matches("(updat|modif|delet|approv|review|last_).*"))
                .toList();
    }

    /** A {@code user_id} may be a shopper's, and RuoYi's {@code create_by} holds a name. */
    private boolean canReferTo(StoredTable table, StoredTable.Column column, String target) {
        if (directory == null) {
            return true;
        }
        String key = target.equals(KnownDirectory.USERS) ? directory.userKey() : directory.deptKey();
        DataType type = column.type().dataType();
        return table.foreignKeys().stream()
                        .filter(each -> each.columns().equals(List.of(column.name())))
                        .allMatch(each -> target(each).equals(target))
                && requireNonNull(tables.get(target)).columns().stream()
                        .filter(each -> each.name().equals(key))
                        .map(each -> each.type().dataType())
                        .anyMatch(other -> other.equals(type)
                                || WHOLE_NUMBERS.containsAll(List.of(type.standard(), other.standard())));
    }

    private String target(StoredTable.ForeignKey key) {
        StoredTable bare = tables.get(key.targetName());
        return bare != null && bare.table().schemaName().equals(key.targetSchema())
                ? key.targetName()
                : key.targetSchema() + "." + key.targetName();
    }
}
