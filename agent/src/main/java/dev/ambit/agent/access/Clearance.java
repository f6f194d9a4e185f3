package dev.ambit.agent.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.ambit.agent.json.Json;
import dev.ambit.algebra.Plans;
import dev.ambit.core.Engine;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.Semantics;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.rex.RexSubQuery;

/** What one caller may see at one moment. */
public final class Clearance {
    private final Model model;
    private final WholePolicy policy;
    private final Caller caller;
    private final Access access;
    private final CallerRows rows;

    private Clearance(Engine engine, String user, boolean everyMask) {
        this.model = engine.model();
        this.caller = engine.users().caller(user);
        this.policy = engine.policy();
        Access own = policy.policies().accessOf(caller);
        this.access = everyMask ? own.withEveryMask() : own;
        this.rows = new CallerRows(access, caller);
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
        TablePolicy read = access.policies().table(table);
        return read != null
                && (read.rows().wheres().stream()
                                .anyMatch(where -> Plans.contains(where.bound(), RexSubQuery.class::isInstance))
                        || read.rows().vias().stream().anyMatch(via -> dependsOnOtherRows(via.table())));
    }

    public boolean dependsOnOtherRows(AccessUsed used) {
        return used.tables().stream()
                .map(table -> access.policies().table(table.name()))
                .anyMatch(table -> table != null && dependsOnOtherRows(table.name()));
    }

    AccessUsed.Table toTable(TablePolicy table, Set<String> columns) {
        return new AccessUsed.Table(
                table.stored().getQualifiedName(),
                rows.of(table),
                Maps.toMap(
                        columns,
                        column -> ColumnSeen.of(access.column(table, column), rows)
                                .orElseThrow()));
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
        return table != null
                && access.sees(table)
                && rows.of(table).covers(used.rows())
                && used.columns().entrySet().stream()
                        .allMatch(column -> covers(table, column.getKey(), column.getValue()));
    }

    private boolean covers(TablePolicy table, String column, ColumnSeen used) {
        return table.stored().getRowType().getFieldNames().contains(column)
                && ColumnSeen.of(access.column(table, column), rows)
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
