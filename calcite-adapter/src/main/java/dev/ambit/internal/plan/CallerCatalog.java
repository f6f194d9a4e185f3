package dev.ambit.internal.plan;

import com.google.common.collect.Maps;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists for one kind of caller. */
class CallerCatalog extends Dialect.Base {
    private final BoundModel model;
    private final Access access;

    CallerCatalog(BoundModel model, Access access) {
        super(model.dialect());
        this.model = model;
        this.access = access;
    }

    @Override
    public @Nullable SourceTable table(String schema, String name) {
        TablePolicy policy = model.policies().table(List.of(schema, name));
        return policy != null && access.sees(policy) ? access.exposed(policy) : null;
    }

    @Override
    public @Nullable String view(String schema, String name) {
        Definitions.View view =
                schema.equals(dialect.schema()) ? model.definitions().views().get(name) : null;
        return view != null && view.audience().includes(access) ? view.written().sql() : null;
    }

    @Override
    public Map<String, Metric> metrics() {
        return Maps.transformValues(
                Maps.filterValues(
                        model.definitions().metrics(),
                        metric -> metric.audience().includes(access)),
                Definitions.Metric::bound);
    }

    @Override
    public Map<String, String> tableNames() {
        Map<String, String> names = new LinkedHashMap<>();
        model.policies().tables().stream()
                .filter(access::sees)
                .map(access::exposed)
                .forEach(table -> names.put(table.getName(), dialect.spell(table.schemaName(), table.getName())));
        model.definitions().views().keySet().stream()
                .filter(name -> view(dialect.schema(), name) != null)
                .forEach(name -> names.put(name, dialect.spell(dialect.schema(), name)));
        return names;
    }

    @Override
    public @Nullable SourceType type(String schema, String name) {
        return Dialect.castable(
                model.policies().tables().stream()
                        .filter(access::sees)
                        .flatMap(policy -> model.stored(policy).columns().stream()
                                .filter(column -> !policy.hidden().contains(column.name()))),
                schema,
                name);
    }
}
