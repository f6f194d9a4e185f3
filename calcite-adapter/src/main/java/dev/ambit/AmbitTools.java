package dev.ambit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.agent.Asker;
import dev.ambit.agent.tools.Briefing;
import dev.ambit.agent.tools.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;

/**
 * Ambit's tools for a host's own LangChain4j agent. They act as one user, whom nothing that a language model says can change. A
 * refusal comes back as a tool's output, with a hint on how to mend the call. Thread-safe, and cheap to make.
 *
 * <pre>{@code
 * AmbitTools tools = AmbitTools.of(ambit, "ann");
 * Analyst analyst = AiServices.builder(Analyst.class)
 *         .chatModel(model)
 *         .systemMessageProvider(memory -> tools.instructions())
 *         .toolProvider(tools)
 *         .build();
 * }</pre>
 *
 * <p>This class alone needs {@code dev.langchain4j:langchain4j}, which the host must declare.
 */
public final class AmbitTools implements ToolProvider {
    private final Ambit ambit;
    private final AmbitUser user;

    private AmbitTools(Ambit ambit, AmbitUser user) {
        this.ambit = requireNonNull(ambit, "ambit");
        this.user = requireNonNull(user, "user");
    }

    public static AmbitTools of(Ambit ambit, String user) {
        return of(ambit, AmbitUser.named(user));
    }

    public static AmbitTools of(Ambit ambit, AmbitUser user) {
        return new AmbitTools(ambit, user);
    }

    /** For the system message: how to use the tools, today's date, and who the user is. Throws for an unknown user. */
    public String instructions() {
        return Briefing.of(ambit.asker(user));
    }

    /** Throws for a user who is unknown or disabled, so that no language model is asked for them. */
    @Override
    public ToolProviderResult provideTools(ToolProviderRequest request) {
        Asker asker = ambit.asker(user);
        ToolProviderResult.Builder tools = ToolProviderResult.builder();
        for (Tool tool : Tool.values()) {
            tools.add(
                    ToolSpecification.fromJson(tool.declaration(asker.engine().sourceProduct())),
                    (call, memory) -> Tool.call(asker, tool.toolName(), requireNonNullElse(call.arguments(), ""))
                            .text());
        }
        return tools.build();
    }
}
