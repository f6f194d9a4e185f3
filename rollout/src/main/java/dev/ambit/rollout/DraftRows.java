package dev.ambit.rollout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's {@code rows} in a draft. All the {@code conditions} hold. */
record DraftRows(
        @Nullable String deptColumn,
        @Nullable String userColumn,
        DraftTables.@Nullable Link via,
        List<String> conditions) {
    static final DraftRows OPEN = new DraftRows(null, null, null, List.of());

    boolean isOpen() {
        return equals(OPEN);
    }

    DraftRows following(DraftTables.Link parent) {
        return new DraftRows(deptColumn, userColumn, parent, conditions);
    }

    DraftRows and(List<String> more) {
        return new DraftRows(
                deptColumn,
                userColumn,
                via,
                Stream.concat(conditions.stream(), more.stream()).toList());
    }

    /** {@code exempt} are names under {@code always}. */
    JsonNode json(List<String> exempt) {
        ObjectNode rows = JsonNodeFactory.instance.objectNode();
        if (deptColumn != null) {
            rows.put("deptColumn", deptColumn);
        }
        if (userColumn != null) {
            rows.put("userColumn", userColumn);
        }
        if (via != null) {
            rows.putObject("via")
                    .put("column", via.column())
                    .put("table", via.table())
                    .put("key", via.key());
        }
        if (!conditions.isEmpty()) {
            rows.put("where", String.join(" AND ", conditions));
        }
        exempt.forEach(name -> rows.withArrayProperty("exempt").add(name));
        return rows.isEmpty() ? rows.textNode("all") : rows;
    }
}
