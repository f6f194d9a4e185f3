package dev.ambit.agent.chat;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.agent.tools.ToolOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** All that a language model is told for one reply. */
record Transcript(String system, List<Passage> earlier, Passage current) {
    private static final String LEFT_OUT = "(Left out for want of room. Call the tool again if you need it.)";
    private static final String CUT = "\n(Cut here for want of room; there is more. Ask for less at a time.)";
    private static final int SHORTEST_OUTPUT = 400;

    /** A question and the replies to it. */
    record Passage(String question, List<Turn.Round> rounds) {
        /** In characters, roughly. */
        int length() {
            return question.length()
                    + rounds.stream()
                            .mapToInt(round -> round.text().length()
                                    + (round.thinking() == null
                                            ? 0
                                            : round.thinking().length())
                                    + round.calls().stream()
                                            .mapToInt(call -> call.arguments().length()
                                                    + call.output().text().length())
                                            .sum())
                            .sum();
        }
    }

    /**
     * Without what the model can best spare: the oldest turn, or else the oldest outputs for this question, or else the end of the
     * latest ones. The rules and the question always stay. Empty if nothing more can go.
     */
    Optional<Transcript> shorter() {
        if (!earlier.isEmpty()) {
            return Optional.of(new Transcript(system, earlier.subList(1, earlier.size()), current));
        }
        List<Turn.Round> rounds = new ArrayList<>(current.rounds());
        for (int i = 0; i < rounds.size(); i++) {
            rounds.set(i, retold(rounds.get(i), i < rounds.size() - 1 ? Transcript::leftOut : Transcript::cut));
            Passage shorter = new Passage(current.question(), rounds);
            if (shorter.length() < current.length()) {
                return Optional.of(new Transcript(system, earlier, shorter));
            }
        }
        return Optional.empty();
    }

    /** The round with other words for what its tools gave. */
    static Turn.Round retold(Turn.Round round, Function<ToolOutput, String> words) {
        return new Turn.Round(
                round.text(),
                round.thinking(),
                List.copyOf(Lists.transform(
                        round.calls(),
                        call -> new Turn.Call(
                                call.id(),
                                call.tool(),
                                call.arguments(),
                                new ToolOutput(
                                        words.apply(call.output()),
                                        call.output().result(),
                                        call.output().error()),
                                call.signature()))));
    }

    private static String leftOut(ToolOutput output) {
        return output.text().length() > LEFT_OUT.length() ? LEFT_OUT : output.text();
    }

    /** At the end of a line, so that no figure loses digits; and a result keeps its notices. */
    private static String cut(ToolOutput output) {
        String text = output.text();
        String ending = CUT
                + (output.result() == null
                        ? ""
                        : output.result().notices().stream()
                                .map(notice -> "\nNotice: " + notice)
                                .collect(joining()));
        int room = (text.length() - ending.length()) * 3 / 4;
        return room < SHORTEST_OUTPUT ? text : text.substring(0, Math.max(0, text.lastIndexOf('\n', room))) + ending;
    }
}
