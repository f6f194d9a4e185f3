package dev.ambit.rollout.importing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One dataset of Open Semantic Interchange. */
record OsiDataset(
        String name, JsonNode json, Map<String, JsonNode> fields, ExposedTables tables, OsiElements elements) {
    private static final String PART = "\"[^\"]+\"|`[^`]+`|[^\\s.\"`()]+";
    private static final Pattern ONE_PART = Pattern.compile(PART);
    private static final Pattern TABLE_NAME = Pattern.compile("(" + PART + ")(\\.(" + PART + ")){0,2}");

    /** Refuses one that the model does not expose, and so everything that depends on it. */
    ExposedTable table() {
        String source = Members.required(json, "source");
        if (!TABLE_NAME.matcher(source).matches()) {
            throw Members.refusal("the source of " + name + " is a query, and not a table");
        }
        return tables.find(ONE_PART.matcher(source)
                .results()
                .map(part -> part.group().replaceAll("^[\"`]|[\"`]$", ""))
                .toList());
    }

    /** A field's SQL on the table's own columns, which lose the dataset's name if they have it. */
    String sqlOf(JsonNode field) {
        SqlFragment sql = elements.expression(field);
        List<SqlFragment.Replacement> qualifiers = new ArrayList<>();
        for (int i = 0; i < sql.tokens().size(); i++) {
            if (qualifies(sql, i)) {
                qualifiers.add(new SqlFragment.Replacement(i, i + 2, ""));
            }
        }
        return sql.with(qualifiers);
    }

    /** Whether {@code dataset.name} starts at this token. */
    boolean qualifies(SqlFragment sql, int index) {
        Token token = sql.tokens().get(index);
        return token.isLabel()
                && token.name().equalsIgnoreCase(name)
                && !sql.is(index - 1, ".")
                && sql.is(index + 1, ".")
                && index + 2 < sql.tokens().size()
                && sql.tokens().get(index + 2).isLabel();
    }

    /** What {@code dataset.member} stands for: a field's SQL, or else a column. */
    String operand(String member) {
        String sql = field(member).map(this::sqlOf).orElseGet(() -> spelled(member));
        return SqlFragment.of(sql, tables.dialect()).operand();
    }

    /** OSI gives a metric no time of its own. Where a dataset marks just one field as a time, that is the one. */
    Optional<String> time() {
        List<String> times = fields.keySet().stream()
                .filter(field -> requireNonNull(fields.get(field))
                        .at("/dimension/is_time")
                        .asBoolean())
                .toList();
        return times.size() == 1
                ? Optional.of(table().columnNamed(times.get(0)).orElse(times.get(0)))
                : Optional.empty();
    }

    /** The columns of a key. A name that is no column may be a field that renames one. */
    List<String> columns(List<String> names) {
        ExposedTable table = table();
        return names.stream()
                .map(member ->
                        table.shownColumn(table.columnNamed(member).isPresent() ? spelled(member) : operand(member)))
                .toList();
    }

    private String spelled(String column) {
        return tables.dialect().identifierIfNeeded(table().columnNamed(column).orElse(column));
    }

    private Optional<JsonNode> field(String member) {
        return Optional.ofNullable(fields.get(member))
                .or(() -> fields.keySet().stream()
                        .filter(member::equalsIgnoreCase)
                        .findFirst()
                        .map(fields::get));
    }
}
