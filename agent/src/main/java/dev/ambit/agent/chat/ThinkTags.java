package dev.ambit.agent.chat;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the {@code <think>…</think>} with which self-hosted models begin out of a reply, wherever its chunks are split. */
final class ThinkTags {
    private static final String OPEN = "<think>";
    private static final String CLOSE = "</think>";
    private static final Pattern LONE_CLOSE = Pattern.compile("(?m)^" + CLOSE + "|" + CLOSE + "$");

    private enum Place {
        BEFORE,
        INSIDE,
        AFTER,
        ANSWER
    }

    private final StringBuilder answer = new StringBuilder();
    private Place place = Place.BEFORE;
    private String held = "";
    private boolean wasOpened;

    /** Gives what is now known to belong to the answer. */
    String add(String more) {
        held += more;
        if (place == Place.BEFORE) {
            held = held.stripLeading();
            wasOpened = held.startsWith(OPEN);
            place = wasOpened ? Place.INSIDE : OPEN.startsWith(held) ? Place.BEFORE : Place.ANSWER;
        }
        if (place == Place.INSIDE) {
            int end = held.indexOf(CLOSE);
            held = held.substring(end < 0 ? Math.max(0, held.length() - CLOSE.length()) : end + CLOSE.length());
            place = end < 0 ? Place.INSIDE : Place.AFTER;
        }
        if (place == Place.AFTER) {
            held = held.stripLeading();
            place = held.isEmpty() ? Place.AFTER : Place.ANSWER;
        }
        if (place != Place.ANSWER) {
            return "";
        }
        String known = held;
        held = "";
        answer.append(known);
        return known;
    }

    String answer() {
        return answer.toString();
    }

    /** Where a server's template holds the opening tag, only the closing one shows that the reply began with reasoning. */
    Optional<String> answerAfterLoneTag() {
        Matcher close = LONE_CLOSE.matcher(answer);
        return !wasOpened && close.find()
                ? Optional.of(answer.substring(close.end()).stripLeading())
                : Optional.empty();
    }
}
