package dev.ambit.semantics.metric;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.ambit.core.VisibleMetric;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.model.MetricModel;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.ExpressionText;
import java.time.Period;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spells out metrics, and conditions on them, in terms of {@link Reading}s. */
final class Formulas {
    private record Spelled(String name, MetricModel.@Nullable Reach window, Period shift) {}

    private final VisibleModel model;
    private final Function<Reading, String> figure;
    private final Map<Spelled, String> known = new HashMap<>();

    Formulas(VisibleModel model, Function<Reading, String> figure) {
        this.model = model;
        this.figure = figure;
    }

    String ofMetric(String name) {
        return spell(name, null, Period.ZERO);
    }

    String ofCondition(String sql) {
        return substituted(sql, null, Period.ZERO);
    }

    static String hint(VisibleModel model) {
        return model.metrics().isEmpty()
                ? "None is defined. Use SQL."
                : "The metrics are: "
                        + Ascii.truncate(String.join(", ", model.metrics().keySet()), 1000, "…") + ".";
    }

    private String spell(String name, MetricModel.@Nullable Reach window, Period shift) {
        VisibleMetric metric = model.metrics().get(name);
        if (metric == null) {
            throw new AmbitException(SqlState.UNKNOWN_OBJECT, "metric \"" + name + "\" does not exist")
                    .withHint(hint(model));
        }
        MetricModel.Calculation calculation = metric.definition().calculation();
        if (calculation instanceof MetricModel.Cumulative running) {
            return spell(running.of(), running.window(), shift);
        } else if (calculation instanceof MetricModel.Shifted shifted) {
            return spell(shifted.of(), window, shift.plus(shifted.span()));
        } else if (calculation instanceof MetricModel.Formula formula) {
            Spelled key = new Spelled(name, window, shift);
            if (!known.containsKey(key)) {
                known.put(key, substituted(formula.sql(), window, shift));
            }
            return requireNonNull(known.get(key));
        }
        return figure.apply(new Reading(metric, window, shift));
    }

    private String substituted(String sql, MetricModel.@Nullable Reach window, Period shift) {
        return new ExpressionText(model.dialect().grammar(), sql)
                .withNames(name -> Optional.of(spell(String.join(".", name.parts()), window, shift)));
    }
}
