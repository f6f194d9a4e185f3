package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ambit.core.model.PolicyModel;
import dev.ambit.policy.Access;
import dev.ambit.policy.Policies;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.ViewPolicy;
import dev.ambit.policy.lineage.TableRead;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.bind.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A model's policies, checked against the source.
 *
 * @param tables the exposed tables by the model's names for them, in its order
 * @param tablesRead the schema and the name of each table that any of this was worked out from
 */
public record BoundModel(
        PolicyModel written,
        Policies policies,
        Map<String, BoundTable> tables,
        BoundSemantics semantics,
        SourceSql language,
        Set<List<String>> tablesRead) {
    /** A model that has no views or metrics yet. */
    static BoundModel of(
            PolicyModel written,
            Map<String, BoundTable> tables,
            Map<String, ViewPolicy> views,
            SourceSql language,
            Failures failures) {
        Policies policies = new Policies(
                tables.values().stream().map(BoundTable::policy).toList(),
                views,
                written.unitesRoles(),
                language.dialect().evaluation().defences());
        Set<List<String>> tablesRead = Stream.concat(
                        tables.values().stream().map(BoundTable::stored), failures.tablesSeen().stream())
                .map(table -> table.table().getQualifiedName())
                .collect(toSet());
        return new BoundModel(written, policies, tables, BoundSemantics.NONE, language, tablesRead);
    }

    BoundModel with(BoundSemantics semantics) {
        return new BoundModel(written, policies, tables, semantics, language, tablesRead);
    }

    /** What exists for one kind of caller. */
    public Catalog catalogFor(Access access) {
        return new CallerCatalog(this, access);
    }

    StoredTable stored(TablePolicy table) {
        return requireNonNull(tables.get(table.name())).stored();
    }

    /** The schema and the name of what the model calls so, be it a table or a view. */
    List<String> qualified(String name) {
        BoundTable table = tables.get(name);
        return table == null
                ? List.of(language.schema(), name)
                : table.stored().table().getQualifiedName();
    }

    /** The same as a query must spell it. */
    String sqlName(String name) {
        return language.spell(qualified(name).get(0), qualified(name).get(1));
    }

    /**
     * Whether reading a table can fail on a value that the caller may not see: in the table, in its masks, in a table that it
     * follows, or anywhere in a view that sees more.
     */
    public boolean canFail(TableRead read) {
        return read.access().kind().view() != null
                || read.access().hasFailingMask(read.table())
                || canFail(read.table(), read.access());
    }

    private boolean canFail(TablePolicy table, Access access) {
        BoundTable bound = requireNonNull(tables.get(table.name()));
        if (bound.definitionCanFail() && (access.hidesValues(table) || access.hidesRows(table))) {
            return true;
        }
        // Under "union" a condition may also choose the rows in which a value is clear.
        boolean runsConditions =
                access.limitsRows(table) || access.kind().groups().size() > 1;
        return runsConditions
                && (bound.policyCanFail()
                        || table.rows().parents().stream().anyMatch(via -> canFail(policies.parent(via), access)));
    }
}
