package dev.ambit.core.schema;

import com.google.common.collect.Maps;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import dev.ambit.sql.bind.Catalog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists for one kind of caller. */
class CallerCatalog implements Catalog {
    final SourceSql language;
    private final BoundModel model;
    private final Access access;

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
        return view != null && view.audience().includes(access) ? view.written().sql() : null;
    }

    @Override
    public Map<String, Metric> metrics() {
        return Maps.transformValues(
                Maps.filterValues(
                        model.semantics().metrics(),
                        metric -> metric.audience().includes(access)),
                BoundSemantics.Metric::bound);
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
    public @Nullable SourceType type(String schema, String name) {
        return SourceSql.castable(
                model.policies().tables().stream()
                        .filter(access::sees)
                        .flatMap(policy -> model.stored(policy).columns().stream()
                                .filter(column -> !policy.hidden().contains(column.name()))),
                schema,
                name);
    }
}
