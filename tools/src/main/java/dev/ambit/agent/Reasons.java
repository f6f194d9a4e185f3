package dev.ambit.agent;

import com.google.common.collect.Streams;
import dev.ambit.algebra.Notice;
import dev.ambit.core.Explained;
import dev.ambit.core.RowRule;
import java.util.List;

/** Why an answer has these rows and values. It holds nothing of a policy's SQL. */
public record Reasons(List<Notice> notices, List<RowRule> rules, List<Output> columns) {
    /** An output, and each {@code table.column} that it is made from. */
    public record Output(String name, List<Source> sources) {}

    public record Source(String column, boolean masked) {}

    public static Reasons of(Explained explained, List<Notice> notices) {
        return new Reasons(
                notices,
                explained.rules(),
                Streams.zip(
                                explained.labels().stream(),
                                explained.lineage().outputs().stream(),
                                (label, origins) -> new Output(
                                        label,
                                        origins.stream()
                                                .map(origin -> new Source(origin.name(), origin.isMasked()))
                                                .toList()))
                        .toList());
    }
}
