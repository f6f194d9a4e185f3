package dev.ambit.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How people are shown a metric's figures. The figures themselves stay exact.
 *
 * @param style "currency", "percent" or "decimal". A percentage is stored as a fraction: 0.25 shows as 25%
 * @param currency a code of ISO 4217; null if the model names none
 * @param decimals null for the style's usual number
 */
public record MetricFormat(
        String style, @Nullable String currency, @Nullable Integer decimals) {
    private static final int MOST_DECIMALS = 20;

    static MetricFormat read(Node format) {
        if (format.isText()) {
            return new MetricFormat(format.oneOf("format", List.of("currency", "percent")), null, null);
        }
        String currency = format.withKeys("currency", "percent", "decimals").text("currency");
        if (currency != null && !currency.matches("[A-Z]{3}")) {
            throw format.required("currency").error("must be a code of three capitals, such as \"USD\"");
        } else if (currency != null && format.flag("percent")) {
            throw format.error("\"currency\" and \"percent\" cannot stand together");
        }
        return new MetricFormat(
                currency != null ? "currency" : format.flag("percent") ? "percent" : "decimal",
                currency,
                format.optional("decimals").isPresent() ? (int) format.number("decimals", 0, 0, MOST_DECIMALS) : null);
    }

    /** For a language model, which then writes the figure as the page shows it. */
    public String words() {
        String kind = switch (style) {
            case "currency" -> currency == null ? "money" : "money in " + currency;
            case "percent" -> "a percentage (0.25 is 25%)";
            default -> "a number";
        };
        return decimals == null ? kind : kind + " with " + decimals + " decimals";
    }
}
