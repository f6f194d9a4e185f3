package dev.ambit.core.schema;

import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.rollup.Rollup;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.OutsideReads;
import dev.ambit.sql.bind.Catalog;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the model's SQL on the stored rows of a rollup's base table, and asks the source for its types. */
record RollupSource(BoundModel model, TablePolicy base, Inspector inspector) {
    Dialect dialect() {
        return model.language().dialect();
    }

    String from() {
        return " FROM " + model.sqlName(base.name());
    }

    RelNode bind(String sql) {
        return model.language().bindQuery(sql, new RollupCatalog(model, null)).plan();
    }

    /** An expression on one stored row. */
    RexNode value(String sql) {
        return Rollup.inlined(bind("SELECT " + sql + from())).get(0);
    }

    /** The aggregate that {@code MEASURE} makes of one piece of a metric. */
    Aggregate measure(String piece, @Nullable String filter) {
        List<String> table = base.stored().getQualifiedName();
        Catalog catalog =
                new RollupCatalog(model, new Catalog.TableMetric(table.get(0), table.get(1), piece, filter, null));
        return aggregateIn(model.language()
                .bindQuery("SELECT MEASURE(" + RollupCatalog.METRIC + ")" + from(), catalog)
                .plan());
    }

    static Aggregate aggregateIn(RelNode plan) {
        return plan instanceof Aggregate aggregate ? aggregate : aggregateIn(plan.getInput(0));
    }

    boolean readsOutside(RelNode plan) {
        return OutsideReads.areIn(plan, dialect().evaluation());
    }

    List<ResultColumn> describe(RelNode plan) {
        return inspector.describe(dialect().write(plan).sql(), plan.getRowType().getFieldNames());
    }

    StoredTable stored() {
        return model.stored(base);
    }

    boolean isDate(String column) {
        return valueType(column) == ValueType.DATE;
    }

    ValueType valueType(String column) {
        return stored().column(column).orElseThrow().type().dataType().valueType();
    }

    String quoted(String identifier) {
        return dialect().identifier(identifier);
    }
}
