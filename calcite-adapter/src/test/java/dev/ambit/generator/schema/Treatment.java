package dev.ambit.generator.schema;

import dev.ambit.generator.Choices;
import dev.ambit.generator.Kind;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the model says of a column, and what follows from that for the caller.
 *
 * @param entry its keys under {@code columns}
 */
record Treatment(Cover cover, Map<String, Object> entry) {
    static final Treatment CLEAR = new Treatment(Cover.CLEAR, Map.of());
    static final Treatment HIDDEN = new Treatment(Cover.HIDDEN, Map.of());

    Treatment {
        entry = new TreeMap<>(entry);
    }

    static Treatment masked(Cover cover) {
        return new Treatment(cover, Map.of("mask", cover.maskName()));
    }

    static Treatment random(Content content, Choices choices) {
        if (!choices.oneIn(content.kind() == Kind.TEXT || content.kind() == Kind.FOLDED ? 2 : 4)) {
            return CLEAR;
        } else if (choices.oneIn(6)) {
            return HIDDEN;
        }
        Cover cover = choices.from(coversFor(content));
        String mask = cover.maskName();
        return switch (choices.below(8)) {
            case 0 -> new Treatment(Cover.CLEAR, Map.of("mask", mask, "clearFor", List.of(Viewer.ROLE)));
            case 1 -> new Treatment(cover, Map.of("mask", mask, "clearFor", List.of("stranger")));
            case 2, 3 -> new Treatment(cover, Map.of("mask", mask, "clearForOwner", Content.OWNER.name()));
            default -> masked(cover);
        };
    }

    boolean isClearForOwner() {
        return entry.containsKey("clearForOwner");
    }

    private static List<Cover> coversFor(Content content) {
        if (content.isText()) {
            return List.of(
                    Cover.NULL,
                    Cover.FULL,
                    Cover.HASH,
                    Cover.PHONE,
                    Cover.PHONE,
                    Cover.EMAIL,
                    Cover.EMAIL,
                    Cover.REDACT);
        }
        return content.kind() == Kind.INT ? List.of(Cover.NULL, Cover.PHONE) : List.of(Cover.NULL, Cover.FULL);
    }
}
