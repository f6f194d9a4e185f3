package dev.ambit.agent.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The earlier turns as a language model is told them. {@code context} is as in {@link Turn}. */
record Recollection(List<Transcript.Passage> passages, Set<Integer> context) {
    private static final int MOST_CHARACTERS = 40_000;
    private static final Turn.Round WITHHELD = new Turn.Round(
            "(The details of this answer are no longer available. Query again if you need them.)", null, List.of());

    private static final String OUTDATED = "(This may be out of date. Call the tool again if you need it.)";

    /** The latest turns that fit. Of one that failed or is withheld, only the question is told. */
    static Recollection of(History history) {
        List<Transcript.Passage> passages = new ArrayList<>();
        Set<Integer> context = new TreeSet<>();
        int room = MOST_CHARACTERS;
        for (int index = history.turns().size() - 1; index >= 0; index--) {
            Turn turn = history.turns().get(index);
            boolean whole = turn.error() == null && history.isOpen(index);
            Transcript.Passage told = new Transcript.Passage(
                    turn.question(), whole ? rounds(turn, history.isFresh(turn)) : List.of(WITHHELD));
            room -= told.length();
            if (room < 0 && !passages.isEmpty()) {
                break;
            }
            passages.add(0, told);
            if (whole) {
                context.add(index);
                context.addAll(turn.context());
            }
        }
        return new Recollection(passages, context);
    }

    /** Unless it is {@code fresh}, only results are told: a list of tables or a hint may name what is hidden by now. */
    private static List<Turn.Round> rounds(Turn turn, boolean fresh) {
        return turn.rounds().stream()
                .map(round ->
                        Transcript.retold(round, output -> fresh || output.result() != null ? output.text() : OUTDATED))
                .toList();
    }
}
