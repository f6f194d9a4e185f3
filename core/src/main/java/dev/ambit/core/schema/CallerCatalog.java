package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import dev.ambit.sql.bind.Catalog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists for one kind of caller. */
class CallerCatalog implements Catalog {
    final SourceSql language;
    final BoundModel model;
    final Access access;

    CallerCatalog(BoundModel model, Access access) {
        this.language = model.language();
        this.model = model;
        this.access = access;
    }

    @Override
    public String defaultSchema() {
        return language.schema();
    }

    @Override
    public @Nullable SourceTable table(String schema, String name) {
        TablePolicy policy = model.policies().table(List.of(schema, name));
        return policy != null && access.sees(policy) ? access.exposed(policy) : null;
    }

    @Override
    public @Nullable String view(String schema, String name) {
        BoundSemantics.View view =
                schema.equals(language.schema()) ? model.semantics().views().get(name) : null;
        return view != null && exists(view.audience()) ? view.written().sql() : null;
    }

    @Override
    public List<String> keyOfView(String schema, String name) {
        BoundSemantics.View view =
                schema.equals(language.schema()) ? model.semantics().views().get(name) : null;
        return view == null ? List.of() : view.keyFor(access);
    }

    @Override
    public @Nullable Catalog inside(String view) {
        return model.policies().view(view).seesMore() ? new CallerCatalog(model, access.inside(view)) : null;
    }

    @Override
    public @Nullable SourceType typeForLookup(SourceTable table, String column) {
        TablePolicy policy = access.policyOf(table);
        return access.mayLookUp(policy, column)
                ? SourceType.of(requireNonNull(policy.stored().getRowType().getField(column, true, false))
                        .getType())
                : null;
    }

    @Override
    public Map<String, Metric> metrics() {
        return Maps.transformValues(
                Maps.filterValues(model.semantics().metrics(), metric -> exists(metric.audience())),
                BoundSemantics.Metric::bound);
    }

    @Override
    public Map<String, String> dimensions(SourceTable table) {
        return Maps.transformValues(
                Maps.filterValues(
                        model.semantics().dimensionsOf(table.getQualifiedName()),
                        dimension -> exists(dimension.audience())),
                dimension -> dimension.written().expression());
    }

    @Override
    public Map<String, String> tableNames() {
        Map<String, String> names = new LinkedHashMap<>();
        model.policies().tables().stream()
                .filter(access::sees)
                .map(access::exposed)
                .forEach(table -> names.put(table.getName(), language.spell(table.schemaName(), table.getName())));
        model.semantics().views().keySet().stream()
                .filter(name -> view(language.schema(), name) != null)
                .forEach(name -> names.put(name, language.spell(language.schema(), name)));
        return names;
    }

    @Override
    public boolean shows(String schema, String table, String column) {
        TablePolicy policy = model.policies().table(List.of(schema, table));
        return policy != null
                && access.sees(policy)
                && access.exposed(policy).getRowType().getFieldNames().contains(column);
    }

    @Override
    public boolean masks(SourceTable table, String column) {
        return access.column(access.policyOf(table), column) instanceof ColumnAccess.Masked;
    }

    /** Inside a view that sees more, all exists: that view's own audience already allows for what it reads. */
    private boolean exists(Audience audience) {
        return access.kind().view() != null || audience.includes(access);
    }
}
