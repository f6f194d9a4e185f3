package dev.ambit.agent.tools;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Ascii;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.json.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What a call gave.
 *
 * @param text for the language model
 * @param result for the person, who is shown the pipeline's own rows and not the model's account of them
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ToolOutput(
        String text, @Nullable QueryResult result, @Nullable Problem error) {
    static ToolOutput of(String text) {
        return new ToolOutput(text, null, null);
    }

    static ToolOutput of(QueryResult result) {
        return new ToolOutput(MarkdownTable.of(result), result, null);
    }

    public static ToolOutput of(Problem error) {
        return new ToolOutput(
                "Error " + error.sqlState() + ": "
                        + Ascii.truncate(
                                String.valueOf(error.toException().getMessage()), MarkdownTable.MOST_BYTES / 4, "…"),
                null,
                error);
    }
}
