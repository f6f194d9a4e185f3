package dev.ambit.generator.schema;

import java.util.List;
import java.util.function.BiPredicate;

/** A condition in the model's own SQL, with the same in Java. */
record ModelCondition(String sql, BiPredicate<ActingRoles, StoredRow> test) {
    /** For {@code where}. Most rows meet each. */
    static final List<ModelCondition> WIDE = List.of(
            new ModelCondition("label = 'open' OR owner_id = :id", (roles, row) -> row.isOpen() || row.isOwned()),
            new ModelCondition("upper(lower(upper(label))) = :clearance", (roles, row) -> row.isOpen()),
            new ModelCondition("EXISTS (SELECT FROM open_labels WHERE word = label)", (roles, row) -> row.isOpen()),
            new ModelCondition(
                    "dept_id = ANY (:departments) OR parent_id < 10",
                    (roles, row) ->
                            row.holdsAny(Content.DEPARTMENT, Viewer.DEPARTMENTS) || row.isBelow(Content.PARENT, 10)),
            new ModelCondition(
                    "'payroll' = ANY (:roles) OR owner_id < 4",
                    (roles, row) -> roles.has(Role.PAYROLL) || row.isBelow(Content.OWNER, 4)));

    /** For {@code also}. Fewer rows meet each. */
    static final List<ModelCondition> NARROW = List.of(
            new ModelCondition("owner_id IN (3, 14)", (roles, row) -> row.holdsAny(Content.OWNER, List.of("3", "14"))),
            new ModelCondition(
                    "dept_id = ANY (:departments)",
                    (roles, row) -> row.holdsAny(Content.DEPARTMENT, Viewer.DEPARTMENTS)),
            new ModelCondition(
                    "EXISTS (SELECT FROM open_labels WHERE word = label AND parent_id < 7)",
                    (roles, row) -> row.isOpen() && row.isBelow(Content.PARENT, 7)),
            new ModelCondition(
                    "dept_id = 1 AND 'payroll' = ANY (:roles)",
                    (roles, row) -> row.holds(Content.DEPARTMENT, "1") && roles.has(Role.PAYROLL)));
}
