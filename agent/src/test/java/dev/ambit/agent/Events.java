package dev.ambit.agent;
import dev.ambit.agent.json.Json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Web;
import java.util.List;
import java.util.regex.Pattern;

/** The server-sent events of one answer. */
record Events(List<Event> all) {
    record Event(String name, JsonNode data) {}

    static Events ask(Web user, String question) {
        return followUp(user, question, null);
    }

    static Events followUp(Web user, String question, String conversation) {
        Web.Reply reply = user.post(
                "/api/chat",
                Json.MAPPER
                        .createObjectNode()
                        .put("question", question)
                        .put("conversation", conversation)
                        .toString());
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return new Events(Pattern.compile("event: (\\w+)\ndata: (.*)")
                .matcher(reply.body())
                .results()
                .map(event -> new Event(event.group(1), ModelDraft.parse(event.group(2))))
                .toList());
    }

    List<String> names() {
        return Lists.transform(all, Event::name);
    }

    List<JsonNode> named(String name) {
        return all.stream()
                .filter(event -> event.name().equals(name))
                .map(Event::data)
                .toList();
    }

    String conversation() {
        return all.get(0).data().get("conversation").asText();
    }

    String error() {
        return named("error").toString();
    }
}
