package dev.ambit.agent.chat;

import dev.ambit.agent.tools.ToolOutput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One whole reply of a language model. {@code thinking} is null if the provider sent no such field, not even an empty one. */
record Completion(String text, @Nullable String thinking, List<Wish> wishes) {
    /** A call that the model asks for. */
    record Wish(
            String id,
            String tool,
            String arguments,
            @Nullable String signature) {
        Turn.Call answeredWith(ToolOutput output) {
            return new Turn.Call(id, tool, arguments, output, signature);
        }
    }
}
