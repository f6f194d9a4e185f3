package dev.ambit.agent.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Lists;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.chat.History;
import dev.ambit.agent.chat.Turn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A turn as its owner is shown it: without the model's reasoning, or the text that the tools gave it.
 *
 * @param withheld whether all but the question is left out, since their access has narrowed
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record TurnView(
        String question,
        List<Round> rounds,
        @Nullable Problem error,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean withheld) {
    record Round(String text, List<Call> calls) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Call(
            String tool,
            String arguments,
            @Nullable QueryResult result,
            @Nullable Problem error) {
        static Call of(Turn.Call call) {
            return new Call(
                    call.tool(),
                    call.arguments(),
                    call.output().result(),
                    call.output().error());
        }
    }

    static List<TurnView> of(History history) {
        List<TurnView> views = new ArrayList<>();
        for (Turn turn : history.turns()) {
            views.add(history.isOpen(views.size()) ? of(turn) : new TurnView(turn.question(), List.of(), null, true));
        }
        return views;
    }

    private static TurnView of(Turn turn) {
        return new TurnView(
                turn.question(),
                Lists.transform(
                        turn.rounds(), round -> new Round(round.text(), Lists.transform(round.calls(), Call::of))),
                turn.error(),
                false);
    }
}
