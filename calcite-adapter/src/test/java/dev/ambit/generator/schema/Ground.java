package dev.ambit.generator.schema;

import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.List;
import java.util.stream.Stream;

/**
 * What all of a schema's tables have in common.
 *
 * @param collation that of all collated text, since two would conflict on visible rows
 */
record Ground(Viewer viewer, List<Always> always, List<Addition> additions, String collation) {
    /** Most additions make Ambit fence every scan, so neighbouring seeds take turns, and two in five have none. */
    static Ground random(long seed, Choices choices) {
        return new Ground(
                Viewer.random(choices),
                Stream.of(Always.TENANT, Always.PAID)
                        .filter(each -> choices.oneIn(each.equals(Always.TENANT) ? 2 : 4))
                        .toList(),
                choices.shuffled(List.of(Addition.values())).subList(0, Math.max(0, Math.floorMod(seed - 1, 5) - 1)),
                choices.of("\"und-x-icu\"", "\"und-x-icu\"", "\"C\"", ""));
    }

    /**
     * Whether {@code MATCHES} compares such values as Java does their text. The added equality would fail on a masked value,
     * which the promise does not cover.
     */
    boolean canLookUp(Content content) {
        return content.type().startsWith("varchar")
                ? !additions.contains(Addition.VARCHAR_EQUALITY)
                : content.isText() || content.kind() == ValueKind.INT || content.kind() == ValueKind.DATE;
    }
}
