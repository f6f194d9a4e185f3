package dev.ambit.agent.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.ambit.agent.Json;
import dev.ambit.internal.engine.Engine;
import dev.ambit.internal.model.Model;
import dev.ambit.internal.model.Semantics;
import dev.ambit.internal.plan.Planner;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one caller may see at one moment. */
public final class Clearance {
    private final Model model;
    private final Planner planner;
    private final Caller caller;
    private final Access access;

    private Clearance(Engine engine, String user, boolean everyMask) {
        this.model = engine.model();
        this.caller = engine.caller(user);
        this.planner = engine.planner();
        Access own = planner.policies().accessOf(caller);
        this.access = everyMask ? own.withEveryMask() : own;
    }

    /** Throws for a user who is unknown or disabled. */
    public static Clearance of(Engine engine, String user) {
        return new Clearance(engine, user, false);
    }

    static Clearance withEveryMask(Engine engine, String user) {
        return new Clearance(engine, user, true);
    }

    /** Whether the caller may still see all that was read. */
    public boolean covers(AccessUsed used) {
        return used.tables().stream().allMatch(this::covers)
                && used.views().stream().allMatch(this::covers);
    }

    /**
     * Changes with anything in the model's policy or semantics, and with anything about the caller. Stored turns hold it,
     * so the way in which it is computed must never change.
     */
    public String digest() {
        return digestOf(List.of(
                model.digest(),
                String.valueOf(caller.id()),
                new TreeMap<>(caller.roles()),
                new TreeSet<>(caller.seats().own()),
                new TreeSet<>(caller.seats().andBelow()),
                caller.seats().byRole(),
                new TreeMap<>(caller.attributes())));
    }

    /** Whether other rows, such as those of a table of members, decide which rows of this table the caller sees. */
    public boolean dependsOnOtherRows(String table) {
        TablePolicy policy = access.policies().table(table);
        RowPolicy rows = policy == null ? null : policy.rows();
        return rows != null
                && ((rows.where() != null && Condition.readsOtherRows(rows.where()))
                        || (rows.via() != null && dependsOnOtherRows(rows.via().table())));
    }

    public boolean dependsOnOtherRows(AccessUsed used) {
        return used.tables().stream()
                .map(table -> access.policies().table(table.name()))
                .anyMatch(table -> table != null && dependsOnOtherRows(table.name()));
    }

    AccessUsed.Table toTable(TablePolicy table, Set<String> columns) {
        return new AccessUsed.Table(
                table.stored().getQualifiedName(),
                rowsOf(table),
                Maps.toMap(columns, column -> ColumnAccess.of(table, column, access, caller)));
    }

    /** Empty if the caller has no such view. */
    Optional<AccessUsed.View> toView(String name) {
        Semantics.View view = model.policy().semantics().views().get(name);
        return view != null
                        && planner.visibleTo(caller).tables().stream()
                                .anyMatch(each -> each.isView() && each.name().equals(name))
                ? Optional.of(new AccessUsed.View(name, digestOf(view.sql())))
                : Optional.empty();
    }

    private boolean covers(AccessUsed.Table used) {
        TablePolicy table = access.policies().table(used.name());
        return table != null
                && access.sees(table)
                && rowsOf(table).covers(used.rows())
                && used.columns().entrySet().stream()
                        .allMatch(column -> covers(table, column.getKey(), column.getValue()));
    }

    private boolean covers(TablePolicy table, String column, ColumnAccess used) {
        return table.stored().getRowType().getFieldNames().contains(column)
                && !table.hidden().contains(column)
                && ColumnAccess.of(table, column, access, caller).covers(used);
    }

    private boolean covers(AccessUsed.View used) {
        return toView(used.name()).equals(Optional.of(used));
    }

    /** States as data what {@code RowFilterRule} writes as a filter. */
    private RowAccess rowsOf(TablePolicy table) {
        Scope scope = access.scopeOn(table);
        if (!access.limitsRows(table)) {
            return RowAccess.ALL;
        } else if (scope == Scope.NONE) {
            return RowAccess.NONE;
        }
        RowPolicy rows = requireNonNull(table.rows());
        return new RowAccess(reach(rows, scope), parent(rows.via()), condition(table.name(), rows));
    }

    private RowAccess.@Nullable Reach reach(RowPolicy rows, Scope scope) {
        if (scope == Scope.ALL || (rows.deptColumn() == null && rows.userColumn() == null)) {
            return null;
        }
        return new RowAccess.Reach(
                rows.deptColumn(),
                rows.deptColumn() == null ? Set.of() : Set.copyOf(caller.departments(scope, rows.rolesWithoutList())),
                scope == Scope.SELF || rows.deptColumn() == null ? Ownership.of(rows.userColumn(), caller) : null);
    }

    private RowAccess.@Nullable Parent parent(RowPolicy.@Nullable Via via) {
        if (via == null || !access.limitsRows(access.parentOf(via))) {
            return null;
        }
        TablePolicy parent = access.parentOf(via);
        return new RowAccess.Parent(via.column(), parent.stored().getQualifiedName(), via.key(), rowsOf(parent));
    }

    private @Nullable String condition(String table, RowPolicy rows) {
        if (rows.where() == null) {
            return null;
        }
        String written = requireNonNull(requireNonNull(
                        requireNonNull(model.policy().tables().get(table)).rows())
                .where());
        return digestOf(List.of(written, Condition.values(rows.where(), caller)));
    }

    private static String digestOf(Object value) {
        return Hashing.sha256().hashString(Json.write(value), UTF_8).toString();
    }
}
