package dev.ambit.agent.chat;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ambit.agent.Problem;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.tools.ToolOutput;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A question and all that was done to answer it. Stored conversations hold it as JSON.
 *
 * @param access a digest of what the asker could see at the time
 * @param error why there is no whole answer, if there is none
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Turn(
        String question,
        String access,
        List<Round> rounds,
        @Nullable Problem error) {
    /** One reply of the language model. Some providers want their {@code thinking} back with later requests. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Round(String text, @Nullable String thinking, List<Call> calls) {}

    /** {@code arguments} is the model's own text, which may not be JSON. */
    public record Call(String id, String tool, String arguments, ToolOutput output) {}

    public Optional<QueryResult> lastResult() {
        return rounds.stream()
                .flatMap(round -> round.calls().stream())
                .map(call -> call.output().result())
                .filter(Objects::nonNull)
                .reduce((earlier, later) -> later);
    }
}
