package dev.ambit.pgwire.session;

import com.google.common.primitives.Longs;
import dev.ambit.sql.syntax.Token;

/** Reads the statements on cursors, from after their first word. */
record CursorParser(Words words) {
    Command declare() {
        String name = words.name();
        boolean isBinary = false;
        boolean scrolls = false;
        while (!words.accept("cursor")) {
            if (words.accept("binary")) {
                isBinary = true;
            } else if (words.accept("scroll")) {
                scrolls = true;
            } else if (!words.accept("no", "scroll") && !words.accept("insensitive")) {
                words.expect("asensitive");
            }
        }
        boolean isHeld = !words.accept("without", "hold") && words.accept("with", "hold");
        words.expect("for");
        return new Command.Declare(name, isBinary, scrolls, isHeld, words.rest());
    }

    Command fetch(boolean isMove) {
        // A last word is the cursor's name, even if it is a keyword.
        boolean hasDirection = words.left() > 1
                && words.peek().type() == Token.Type.WORD
                && !words.at("from")
                && !words.at("in")
                && !words.at("all");
        String direction = hasDirection ? words.name() : "forward";
        long count = switch (direction) {
            case "next", "first" -> 1;
            case "prior", "last" -> -1;
            case "absolute", "relative" -> number();
            case "forward" -> count();
            case "backward" -> -count();
            default -> throw words.unexpected();
        };
        Command.Fetch.Step step = switch (direction) {
            case "first", "last", "absolute" -> Command.Fetch.Step.ABSOLUTE;
            case "relative" -> Command.Fetch.Step.RELATIVE;
            default -> count == 0 ? Command.Fetch.Step.RELATIVE : Command.Fetch.Step.EACH;
        };
        if (!words.accept("from")) {
            words.accept("in");
        }
        return new Command.Fetch(words.name(), step, count, isMove);
    }

    private long count() {
        return words.accept("all") ? Command.Fetch.ALL : words.peek().isLabel() ? 1 : number();
    }

    private long number() {
        boolean isNegative = !words.accept("+") && words.accept("-");
        Long number = Longs.tryParse(words.peek().text());
        if (number == null) {
            throw words.unexpected();
        }
        words.take(Token.Type.NUMBER);
        return isNegative ? -number : number;
    }
}
