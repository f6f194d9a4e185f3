package dev.ambit.agent.chat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.access.AccessUsed;
import dev.ambit.agent.access.Clearance;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.tools.ToolOutput;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question and all that was done to answer it. Stored conversations hold it as JSON.
 *
 * @param access the asker's {@link Clearance#digest()} at the time
 * @param used null in a turn from before it was recorded
 * @param context the earlier turns, counted from 0, that the language model was told, and those in their contexts
 * @param error why there is no whole answer, if there is none
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Turn(
        String question,
        String access,
        @Nullable AccessUsed used,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Set<Integer> context,
        List<Round> rounds,
        @Nullable Problem error) {
    /** One reply of the language model. Some providers want their {@code thinking} back with later requests. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Round(String text, @Nullable String thinking, List<Call> calls) {}

    /** {@code arguments} is the model's own text, which may not be JSON. Gemini wants its {@code signature} back. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Call(
            String id,
            String tool,
            String arguments,
            ToolOutput output,
            @Nullable String signature) {}

    Optional<QueryResult> lastResult() {
        return results().reduce((earlier, later) -> later);
    }

    Stream<Call> calls() {
        return rounds.stream().flatMap(round -> round.calls().stream());
    }

    Stream<QueryResult> results() {
        return calls().map(call -> call.output().result()).filter(Objects::nonNull);
    }

    /** Whether the access that this turn itself used is still there. Without a record of it, nothing may have changed. */
    boolean isCoveredBy(Clearance clearance) {
        return used == null ? rounds.isEmpty() || access.equals(clearance.digest()) : clearance.covers(used);
    }
}
