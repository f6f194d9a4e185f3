package dev.ambit.core.model;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code rollups}.
 *
 * @param by columns and dimensions of the metrics' table
 * @param grain null if time is no key
 */
public record RollupModel(
        List<String> metrics, List<String> by, @Nullable Grain grain, Duration maxAge) {
    public static final Duration USUAL_AGE = Duration.ofHours(1);

    /** It is part of a table's name, which every source must be able to hold. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,39}");

    private static final long OLDEST_SECONDS = Duration.ofDays(3660).toSeconds();

    static Map<String, RollupModel> readAll(Node section) {
        section.entries().forEach((name, rollup) -> {
            if (!NAME.matcher(name).matches()) {
                throw rollup.error(
                        "a rollup's name must have up to 40 letters, digits and underscores, and begin with a letter");
            }
        });
        return section.map(RollupModel::read);
    }

    private static RollupModel read(Node rollup) {
        rollup.withKeys("metrics", "by", "grain", "maxAgeSeconds");
        return new RollupModel(
                rollup.required("metrics").oneOrMore().stream()
                        .map(Node::text)
                        .distinct()
                        .toList(),
                rollup.optional("by").map(Node::textOrTexts).orElse(List.of()),
                rollup.optional("grain")
                        .flatMap(grain -> Grain.named(grain.oneOf(
                                "grain",
                                Stream.of(Grain.values()).map(Grain::word).toList())))
                        .orElse(null),
                Duration.ofSeconds(rollup.number("maxAgeSeconds", USUAL_AGE.toSeconds(), 1, OLDEST_SECONDS)));
    }
}
