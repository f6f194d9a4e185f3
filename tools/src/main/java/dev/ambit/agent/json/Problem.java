package dev.ambit.agent.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ambit.core.Refusals;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import org.jspecify.annotations.Nullable;

/** A refusal or a failure, as JSON has it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
        String sqlState,
        String message,
        @Nullable String hint,
        @Nullable Position position) {
    public static Problem of(Exception cause) {
        AmbitException error = Refusals.of(cause);
        return new Problem(
                error.sqlState(),
                error.reason(),
                error.hint().orElse(null),
                error.position().orElse(null));
    }

    public AmbitException toException() {
        return new AmbitException(sqlState, message).withHint(hint).at(position);
    }
}
