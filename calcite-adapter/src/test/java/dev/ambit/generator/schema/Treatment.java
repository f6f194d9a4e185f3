package dev.ambit.generator.schema;

import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the model says of a column, and what follows from that for the caller.
 *
 * @param entry its keys under {@code columns}
 */
record Treatment(ColumnExposure cover, Map<String, Object> entry) {
    static final Treatment CLEAR = new Treatment(ColumnExposure.CLEAR, Map.of());
    static final Treatment HIDDEN = new Treatment(ColumnExposure.HIDDEN, Map.of());

    Treatment {
        entry = new TreeMap<>(entry);
    }

    static Treatment masked(ColumnExposure cover) {
        return new Treatment(cover, Map.of("mask", cover.maskName()));
    }

    static Treatment random(Content content, Choices choices) {
        if (!choices.oneIn(content.kind() == ValueKind.TEXT || content.kind() == ValueKind.FOLDED ? 2 : 4)) {
            return CLEAR;
        } else if (choices.oneIn(6)) {
            return HIDDEN;
        }
        ColumnExposure cover = choices.from(coversFor(content));
        String mask = cover.maskName();
        return switch (choices.below(8)) {
            case 0 -> new Treatment(ColumnExposure.CLEAR, Map.of("mask", mask, "clearFor", List.of(Viewer.ROLE)));
            case 1 -> new Treatment(cover, Map.of("mask", mask, "clearFor", List.of("stranger")));
            case 2, 3 -> new Treatment(cover, Map.of("mask", mask, "clearForOwner", Content.OWNER.name()));
            default -> masked(cover);
        };
    }

    boolean isClearForOwner() {
        return entry.containsKey("clearForOwner");
    }

    private static List<ColumnExposure> coversFor(Content content) {
        if (content.isText()) {
            return List.of(
                    ColumnExposure.NULL,
                    ColumnExposure.FULL,
                    ColumnExposure.HASH,
                    ColumnExposure.PHONE,
                    ColumnExposure.PHONE,
                    ColumnExposure.EMAIL,
                    ColumnExposure.EMAIL,
                    ColumnExposure.REDACT);
        }
        return content.kind() == ValueKind.INT
                ? List.of(ColumnExposure.NULL, ColumnExposure.PHONE)
                : List.of(ColumnExposure.NULL, ColumnExposure.FULL);
    }
}
