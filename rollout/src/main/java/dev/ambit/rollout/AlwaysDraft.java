package dev.ambit.rollout;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.algebra.Family;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.Dialect;
import java.sql.JDBCType;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions that bind every scope, which keep tenants apart and deleted rows out. They are the model's {@code always}. */
final class AlwaysDraft {
    private static final Set<String> DELETION_FLAGS =
            Set.of("del_flag", "deleted", "is_deleted", "is_del", "delete_flag");
    private static final String DELETION_TIME = "deleted_at";
    private static final Set<JDBCType> FLAG_TYPES =
            Set.of(JDBCType.BOOLEAN, JDBCType.SMALLINT, JDBCType.INTEGER, JDBCType.BIGINT);

    private final DraftTables tables;
    private final Tenancy tenancy;
    private final Dialect dialect;
    private final Map<String, Sample> samples;

    /** By column, which also names the rule. */
    private final Map<String, String> rules = new LinkedHashMap<>();

    /** A rule is made only for a column that one of the {@code exposed} tables has. */
    AlwaysDraft(
            DraftTables tables,
            Collection<String> exposed,
            Tenancy tenancy,
            Map<String, Sample> samples,
            Dialect dialect) {
        this.tables = tables;
        this.tenancy = tenancy;
        this.dialect = dialect;
        this.samples = samples;
        exposed.forEach(name -> conditionsOn(name).forEach((column, condition) -> {
            if (tenancy.everywhere().contains(column) || !column.equals(tenancy.columnOf(name))) {
                rules.putIfAbsent(column, condition);
            }
        }));
    }

    Map<String, String> rules() {
        return rules;
    }

    /** A table's {@code rows}, with the conditions that it needs and no rule gives, and free of the rules that do not fit it. */
    JsonNode complete(String name, DraftRows rows) {
        Map<String, String> needed = conditionsOn(name);
        List<String> own = needed.entrySet().stream()
                .filter(each -> !each.getValue().equals(rules.get(each.getKey())))
                .map(Map.Entry::getValue)
                .toList();
        List<String> exempt = rules.keySet().stream()
                .filter(column -> tables.has(name, column) && !Objects.equals(rules.get(column), needed.get(column)))
                .toList();
        return rows.and(own).json(exempt);
    }

    /** The columns that seem to mark deleted rows, but not in a way that is understood. */
    List<String> unclearIn(String name) {
        return tables.get(name).columns().stream()
                .filter(column -> DELETION_FLAGS.contains(DraftTables.snakeCase(column.name()))
                        && live(name, column).isEmpty())
                .map(StoredTable.Column::name)
                .toList();
    }

    private Map<String, String> conditionsOn(String name) {
        Map<String, String> conditions = new LinkedHashMap<>();
        Stream.concat(
                        Optional.ofNullable(tenancy.columnOf(name)).or(() -> tenancy.strayColumn(name)).stream(),
                        tenancy.everywhere().stream())
                .filter(column -> tables.has(name, column))
                .forEach(column -> conditions.put(column, dialect.identifierIfNeeded(column) + " = :tenant"));
        tables.get(name)
                .columns()
                .forEach(column -> live(name, column).ifPresent(condition -> conditions.put(column.name(), condition)));
        return conditions;
    }

    /** What holds for a row that is not deleted. */
    private Optional<String> live(String name, StoredTable.Column column) {
        String words = DraftTables.snakeCase(column.name());
        String spelled = dialect.identifierIfNeeded(column.name());
        if (words.equals(DELETION_TIME) && column.nullable()) {
            return Optional.of(spelled + " IS NULL");
        }
        return DELETION_FLAGS.contains(words) && isFlag(name, column)
                ? Optional.of(spelled + " = " + tables.zeroFor(name, column.name()))
                : Optional.empty();
    }

    /** Text may hold Y and N instead. */
    private boolean isFlag(String name, StoredTable.Column column) {
        return FLAG_TYPES.contains(column.type().dataType().standard())
                || DraftTables.isBit(column)
                || (column.type().sourceType().family() == Family.TEXT
                        && samples.getOrDefault(name, Sample.NONE).of(column.name()).stream()
                                .allMatch(value -> value.matches("\\d+")));
    }
}
