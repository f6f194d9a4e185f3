package dev.ambit.semantics;

import static java.util.Objects.requireNonNull;

import dev.ambit.core.VisibleMetric;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.model.MetricModel;
import dev.ambit.sql.ExpressionText;
import java.time.Period;
import java.util.Locale;

/** Says how a metric is worked out. */
public final class MetricWords {
    private MetricWords() {}

    public static String of(VisibleMetric metric) {
        MetricModel.Calculation calculation = metric.definition().calculation();
        if (calculation instanceof MetricModel.Aggregated own) {
            return own.expression() + " on " + metric.tables().get(0)
                    + (own.filter() == null ? "" : " where " + own.filter())
                    + (own.snapshot() == null
                            ? ""
                            : ", at each period's " + own.snapshot().name().toLowerCase(Locale.ROOT) + " "
                                    + own.time());
        } else if (calculation instanceof MetricModel.Cumulative running) {
            return running.of() + reach(running.window());
        } else if (calculation instanceof MetricModel.Shifted shifted) {
            return shifted.of() + " " + span(shifted.span()) + " earlier";
        }
        return ((MetricModel.Formula) calculation).sql();
    }

    /** Whether {@code MEASURE} can give it in any query that has its tables. */
    public static boolean fitsMeasure(VisibleModel model, String name) {
        MetricModel.Calculation calculation =
                requireNonNull(model.metrics().get(name)).definition().calculation();
        if (calculation instanceof MetricModel.Formula formula) {
            return new ExpressionText(model.dialect().grammar(), formula.sql())
                    .names().stream()
                            .allMatch(part -> fitsMeasure(model, part.parts().get(0)));
        }
        return calculation instanceof MetricModel.Aggregated own && own.snapshot() == null;
    }

    private static String reach(MetricModel.Reach window) {
        if (window instanceof MetricModel.Trailing trailing) {
            return " over the last " + span(trailing.span());
        }
        return window instanceof MetricModel.ToDate toDate
                ? " for the " + toDate.period().word() + " to date"
                : " over all time so far";
    }

    private static String span(Period span) {
        int count = span.getMonths() + span.getDays();
        return count + (span.getMonths() == 0 ? " day" : " month") + (count == 1 ? "" : "s");
    }
}
