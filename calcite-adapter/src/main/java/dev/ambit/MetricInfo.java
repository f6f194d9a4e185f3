package dev.ambit;

import dev.ambit.core.VisibleMetric;
import dev.ambit.core.model.MetricFormat;
import dev.ambit.semantics.MetricWords;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A metric that a user may ask for.
 *
 * @param definition how it is worked out, in words and SQL
 * @param tables those whose rows it counts, named as in SQL
 * @param format null unless the model gives one
 */
public record MetricInfo(
        String name,
        @Nullable String description,
        List<String> synonyms,
        String definition,
        List<String> tables,
        @Nullable Format format) {
    /**
     * How to show its figures.
     *
     * @param style "currency", "percent" or "decimal". A percentage is a fraction: 0.25 shows as 25%
     * @param currency a code of ISO 4217; null if the model names none
     * @param decimals null for the style's usual number
     */
    public record Format(
            String style,
            @Nullable String currency,
            @Nullable Integer decimals) {}

    static MetricInfo of(VisibleMetric metric) {
        MetricFormat format = metric.definition().format();
        return new MetricInfo(
                metric.name(),
                metric.definition().meaning().description(),
                metric.definition().meaning().synonyms(),
                MetricWords.of(metric),
                metric.tables(),
                format == null ? null : new Format(format.style(), format.currency(), format.decimals()));
    }
}
