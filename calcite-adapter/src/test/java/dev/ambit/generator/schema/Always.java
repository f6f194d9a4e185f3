package dev.ambit.generator.schema;

import java.util.Map;
import java.util.TreeMap;

/** An entry of the model's {@code always}. */
enum Always {
    TENANT(Content.TENANT, new ModelCondition("tenant_id = :tenant", (roles, row) -> row.holds(Content.TENANT, "1"))),
    PAID(
            Content.OWNER,
            new ModelCondition(
                    "owner_id IS DISTINCT FROM 1 OR 'payroll' = ANY (:roles)",
                    (roles, row) -> !row.holds(Content.OWNER, "1") || roles.has(Role.PAYROLL)));

    final Content column;
    final ModelCondition condition;

    Always(Content column, ModelCondition condition) {
        this.column = column;
        this.condition = condition;
    }

    Map<String, Object> entry() {
        return new TreeMap<>(Map.of("column", column.name(), "where", condition.sql()));
    }
}
