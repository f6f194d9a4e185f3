package dev.ambit.generator.schema;

import java.util.Map;
import java.util.TreeMap;

/** An entry of the model's {@code always}. */
record Always(String name, Content column, ModelCondition condition) {
    static final Always TENANT = new Always(
            "tenant",
            Content.TENANT,
            new ModelCondition("tenant_id = :tenant", (roles, row) -> row.holds(Content.TENANT, "1")));
    static final Always PAID = new Always(
            "paid",
            Content.OWNER,
            new ModelCondition(
                    "owner_id IS DISTINCT FROM 1 OR 'payroll' = ANY (:roles)",
                    (roles, row) -> !row.holds(Content.OWNER, "1") || roles.has(Role.PAYROLL)));

    Map<String, Object> entry() {
        return new TreeMap<>(Map.of("column", column.name(), "where", condition.sql()));
    }
}
