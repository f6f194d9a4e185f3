package dev.ambit.agent.chat;

import com.google.common.collect.Lists;
import dev.ambit.agent.Fields;
import dev.ambit.error.AmbitException;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.List;

/** Turns as a language model is told them. */
final class Messages {
    private static final int MOST_CHARACTERS = 40_000;
    private static final String WITHHELD =
            "(The details of this answer are no longer available. Query again if you need them.)";

    private Messages() {}

    /**
     * The latest turns that fit. Of one that was answered under another {@code access}, only the question is told: its
     * rows, and whatever the model wrote after it saw them, may be hidden from the asker by now.
     */
    static List<ChatMessage> ofHistory(List<Turn> turns, String access) {
        List<ChatMessage> messages = new ArrayList<>();
        int room = MOST_CHARACTERS;
        for (Turn turn : Lists.reverse(turns)) {
            List<ChatMessage> told = new ArrayList<>(List.of(UserMessage.from(turn.question())));
            if (turn.error() != null || !turn.access().equals(access)) {
                told.add(AiMessage.from(WITHHELD));
            } else {
                turn.rounds().forEach(round -> told.addAll(of(round)));
            }
            room -= told.toString().length();
            if (room < 0 && !messages.isEmpty()) {
                break;
            }
            messages.addAll(0, told);
        }
        return messages;
    }

    static List<ChatMessage> of(Turn.Round round) {
        List<ChatMessage> messages = new ArrayList<>();
        messages.add(AiMessage.builder()
                .text(round.text().isEmpty() ? null : round.text())
                .thinking(round.thinking())
                .toolExecutionRequests(Lists.transform(
                        round.calls(),
                        call -> ToolExecutionRequest.builder()
                                .id(call.id())
                                .name(call.tool())
                                .arguments(asJson(call.arguments()))
                                .build()))
                .build());
        round.calls()
                .forEach(call -> messages.add(ToolExecutionResultMessage.from(
                        call.id(), call.tool(), call.output().text())));
        return messages;
    }

    /** Providers refuse a request that quotes broken arguments, even their own. */
    private static String asJson(String arguments) {
        try {
            return Fields.parse(arguments).json().toString();
        } catch (AmbitException e) {
            return "{}";
        }
    }
}
