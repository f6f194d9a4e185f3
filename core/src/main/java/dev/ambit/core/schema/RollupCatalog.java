package dev.ambit.core.schema;

import dev.ambit.algebra.SourceTable;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists while a rollup is bound: its base table as it is stored, with its dimensions, and one aggregate as the only metric. */
final class RollupCatalog extends CallerCatalog {
    static final String METRIC = "piece";

    private final Map<String, Metric> metrics;

    RollupCatalog(BoundModel model, @Nullable TableMetric piece) {
        super(model, model.policies().accessOfEveryRole());
        this.metrics = piece == null ? Map.of() : Map.of(METRIC, piece);
    }

    @Override
    public @Nullable SourceTable table(String schema, String name) {
        TablePolicy policy = model.policies().table(List.of(schema, name));
        return policy == null ? null : (SourceTable) policy.stored();
    }

    @Override
    public Map<String, Metric> metrics() {
        return metrics;
    }
}
