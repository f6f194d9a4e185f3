package dev.ambit.semantics.metric;

import java.util.List;
import java.util.function.Supplier;

/**
 * Some readings by period and dimensions. Its query is written late, once the timeline knows all days with rows.
 *
 * @param query its columns are the period, the keys and a figure for each reading
 */
record Part(List<Reading> readings, Supplier<String> query) {
    static List<String> figures(List<Reading> readings) {
        return SelectText.numbered("figure", readings.size());
    }
}
