package dev.ambit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.ambit.fixture.Office;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AmbitToolsTest {
    public interface Analyst {
        String ask(@MemoryId String user, @UserMessage String question);
    }

    /** Passes the question to {@code executeSql} as its arguments, and answers with the output. */
    private static final class Parrot implements ChatModel {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            Object last = Iterables.getLast(request.messages());
            return ChatResponse.builder()
                    .aiMessage(
                            last instanceof ToolExecutionResultMessage output
                                    ? AiMessage.from(output.text())
                                    : AiMessage.from(ToolExecutionRequest.builder()
                                            .id("a")
                                            .name("executeSql")
                                            .arguments(((dev.langchain4j.data.message.UserMessage) last).singleText())
                                            .build()))
                    .build();
        }
    }

    private static final String NOTES = "{\"sql\": \"" + Office.NOTES + "\"}";

    @AutoClose
    private static final Ambit AMBIT = new Office().model().open();

    private final Analyst analyst = AiServices.builder(Analyst.class)
            .chatModel(new Parrot())
            .chatMemoryProvider(user -> MessageWindowChatMemory.withMaxMessages(20))
            .toolProvider(request ->
                    AmbitTools.of(AMBIT, (String) request.chatMemoryId()).provideTools(request))
            .build();

    @Test
    void oneAgentGivesEachUserTheirOwn() {
        assertThat(analyst.ask("head", NOTES)).contains("| 2 |\n| 3 |\n\n2 rows");
        assertThat(analyst.ask("clerk", NOTES)).contains("| 4 |\n\n1 row");
        assertThat(AmbitTools.of(AMBIT, "clerk").instructions()).contains("PostgreSQL", "name: clerk", "id: 4");
    }

    @Test
    void aRefusalIsAnOutputButAnUnknownUserIsAnError() {
        assertThat(analyst.ask("clerk", "{\"sql\": \"TABLE person\"}")).startsWith("Error 42P01");
        assertThat(analyst.ask("clerk", "{\"sql\": \"TABLE note\", \"user\": \"root\"}"))
                .contains("unknown field");
        assertThatThrownBy(() -> analyst.ask("nobody", NOTES)).hasMessageContaining("unknown or disabled");
    }
}
