package dev.ambit.core.schema;

import dev.ambit.algebra.SourceTable;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.source.SourceKind;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.SourceProfile;
import dev.ambit.source.catalog.ViewQuery;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.BindingRules;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.bind.Catalog;
import dev.ambit.sql.bind.PlanSize;
import dev.ambit.sql.parse.Parser;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** The SQL that one source understands, with the model's default schema and its limit on depth. */
public record SourceSql(SourceKind kind, SourceProfile profile, String schema, int maxDepth) {
    static SourceSql read(PolicyModel model, SourceKind kind, List<String> searchPath, Inspector inspector) {
        return new SourceSql(
                kind,
                inspector.profile(searchPath, model.schema(), model.functions()),
                model.schema(),
                model.maxDepth());
    }

    public Dialect dialect() {
        return kind.dialect();
    }

    Hazards hazardsOf(RelNode plan) {
        return new Hazards(plan, dialect().evaluation().defences());
    }

    /** Binds a query of the model's. */
    public Bound bindQuery(String sql, Catalog catalog) {
        return bindQuery(sql, profile.rules(), catalog);
    }

    /** Binds the query of one of the source's views. */
    Bound bindView(ViewQuery view, Catalog catalog) {
        return bindQuery(view.sql(), profile.rulesForViews(), catalog);
    }

    private Bound bindQuery(String sql, BindingRules.Factory rules, Catalog catalog) {
        Bound bound = Binder.query(dialect(), rules, Parser.query(dialect().grammar(), sql, false, maxDepth), catalog);
        PlanSize.requireBounded(bound.plan(), sql.length());
        return bound;
    }

    /** Binds a policy's condition on the rows of a table. */
    RexNode bindCondition(String sql, SourceTable table, Catalog catalog) {
        return Binder.condition(
                dialect(), profile.rules(), Parser.condition(dialect().grammar(), sql, maxDepth), table, catalog);
    }

    /** Binds a mask's expression on the rows of a table. */
    RexNode bindValue(String sql, SourceTable table, Catalog catalog) {
        return Binder.valueOnRow(
                dialect(), profile.rules(), Parser.condition(dialect().grammar(), sql, maxDepth), table, catalog);
    }

    /** A table's name as a query must spell it. */
    String spell(String tableSchema, String name) {
        return tableSchema.equals(schema)
                ? dialect().identifierIfNeeded(name)
                : dialect().tableName(tableSchema, name);
    }
}
