package dev.ambit.agent.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.ambit.agent.json.Json;
import dev.ambit.algebra.Plans;
import dev.ambit.core.Engine;
import dev.ambit.core.User;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.Semantics;
import dev.ambit.policy.Access;
import dev.ambit.policy.Attribute;
import dev.ambit.policy.Caller;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.TableRead;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.rex.RexSubQuery;
import org.jspecify.annotations.Nullable;

/** What one caller may see at one moment. */
public final class Clearance {
    private final Model model;
    private final WholePolicy policy;
    private final Caller caller;
    private final Access access;

    private Clearance(Engine engine, User user, boolean everyMask) {
        this.model = engine.model();
        this.caller = engine.users().caller(user);
        this.policy = engine.policy();
        Access own = policy.policies().accessOf(caller);
        this.access = everyMask ? own.withEveryMask() : own;
    }

    /** Throws for a user who is unknown or disabled. */
    public static Clearance of(Engine engine, User user) {
        return new Clearance(engine, user, false);
    }

    static Clearance withEveryMask(Engine engine, User user) {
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
                new TreeMap<>(Maps.transformValues(caller.attributes(), Attribute::plain))));
    }

    /** Whether other rows, such as those of a table of members, decide which rows of this table the caller sees. */
    public boolean dependsOnOtherRows(String table) {
        TablePolicy read = access.policies().table(table);
        return read != null
                && (read.rows().conditions().stream()
                                .anyMatch(where -> Plans.contains(where.bound(), RexSubQuery.class::isInstance))
                        || read.rows().parents().stream().anyMatch(via -> dependsOnOtherRows(via.table())));
    }

    public boolean dependsOnOtherRows(AccessUsed used) {
        return used.tables().stream()
                .map(table -> access.policies().table(table.name()))
                .anyMatch(table -> table != null && dependsOnOtherRows(table.name()));
    }

    /** The column that holds the id of a row's owner. Null unless there is one, and the caller sees it as it is. */
    public @Nullable String ownerColumn(VisibleTable table) {
        TablePolicy read = table.isView() ? null : access.policies().table(List.of(table.schema(), table.name()));
        String owner = read == null ? null : read.rows().userColumn();
        return owner != null
                        && table.column(owner)
                                .filter(column -> !column.masked())
                                .isPresent()
                ? owner
                : null;
    }

    AccessUsed.Table toTable(TableRead read, Set<String> columns, Set<String> sought) {
        TablePolicy table = read.table();
        String view = read.access().kind().view();
        CallerRows rows = new CallerRows(view == null ? access : access.inside(view), caller);
        return new AccessUsed.Table(
                table.stored().getQualifiedName(),
                rows.of(table),
                Maps.toMap(
                        columns,
                        column -> ColumnSeen.of(rows.access().column(table, column), rows)
                                .orElseThrow()),
                sought.isEmpty()
                        ? null
                        : Maps.toMap(
                                sought,
                                column ->
                                        rows.access().lookupRows(table, column).match(rows)),
                view);
    }

    /** Empty if the caller has no such view. */
    Optional<AccessUsed.View> toView(String name) {
        Semantics.View view = model.policy().semantics().views().get(name);
        return view != null
                        && policy.visibleTo(caller).tables().stream()
                                .anyMatch(each -> each.isView() && each.name().equals(name))
                ? Optional.of(new AccessUsed.View(name, digestOf(view.sql())))
                : Optional.empty();
    }

    private boolean covers(AccessUsed.Table used) {
        TablePolicy table = access.policies().table(used.name());
        if (table == null || (used.view() != null && toView(used.view()).isEmpty())) {
            return false;
        }
        CallerRows rows = new CallerRows(used.view() == null ? access : access.inside(used.view()), caller);
        return rows.access().sees(table)
                && rows.of(table).covers(used.rows())
                && used.columns().entrySet().stream()
                        .allMatch(column -> covers(rows, table, column.getKey(), column.getValue()))
                && (used.lookups() == null
                        || used.lookups().entrySet().stream()
                                .allMatch(lookup -> rows.access().mayLookUp(table, lookup.getKey())
                                        && rows.access()
                                                .lookupRows(table, lookup.getKey())
                                                .match(rows)
                                                .covers(lookup.getValue())));
    }

    private static boolean covers(CallerRows rows, TablePolicy table, String column, ColumnSeen used) {
        return table.stored().getRowType().getFieldNames().contains(column)
                && ColumnSeen.of(rows.access().column(table, column), rows)
                        .filter(now -> now.covers(used))
                        .isPresent();
    }

    private boolean covers(AccessUsed.View used) {
        return toView(used.name()).equals(Optional.of(used));
    }

    static String digestOf(Object value) {
        return Hashing.sha256().hashString(Json.write(value), UTF_8).toString();
    }
}
