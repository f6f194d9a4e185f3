package dev.ambit.agent.chat;

import com.google.common.collect.Lists;
import dev.ambit.agent.json.Fields;
import dev.ambit.error.AmbitException;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Turns as a language model is told them. */
final class Messages {
    private static final int MOST_CHARACTERS = 40_000;
    private static final String WITHHELD =
            "(The details of this answer are no longer available. Query again if you need them.)";

    private static final String OUTDATED = "(This may be out of date. Call the tool again if you need it.)";

    /** {@code context} is as in {@link Turn}. */
    record Told(List<ChatMessage> messages, Set<Integer> context) {}

    private Messages() {}

    /** The latest turns that fit. Of one that failed or is withheld, only the question is told. */
    static Told ofHistory(History history) {
        List<ChatMessage> messages = new ArrayList<>();
        Set<Integer> context = new TreeSet<>();
        int room = MOST_CHARACTERS;
        for (int index = history.turns().size() - 1; index >= 0; index--) {
            Turn turn = history.turns().get(index);
            boolean whole = turn.error() == null && history.isOpen(index);
            List<ChatMessage> told = new ArrayList<>(List.of(UserMessage.from(turn.question())));
            if (whole) {
                turn.rounds().forEach(round -> told.addAll(of(round, history.isFresh(turn))));
            } else {
                told.add(AiMessage.from(WITHHELD));
            }
            room -= told.toString().length();
            if (room < 0 && !messages.isEmpty()) {
                break;
            }
            messages.addAll(0, told);
            if (whole) {
                context.add(index);
                context.addAll(turn.context());
            }
        }
        return new Told(messages, context);
    }

    /** Unless it is {@code fresh}, only results are told: a list of tables or a hint may name what is hidden by now. */
    static List<ChatMessage> of(Turn.Round round, boolean fresh) {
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
                        call.id(),
                        call.tool(),
                        fresh || call.output().result() != null ? call.output().text() : OUTDATED)));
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
