package dev.ambit.rollout.importing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.source.SourceKind;
import dev.ambit.sql.syntax.Token;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what the datasets, fields and metrics of Open Semantic Interchange have in common. */
record OsiElements(SourceKind kind, Proposal proposal) {
    private static final String STANDARD = "ANSI_SQL";

    /** The agent reads descriptions, so the instructions that are meant for it join them. */
    ObjectNode meaning(String subject, JsonNode element) {
        JsonNode context = element.path("ai_context");
        proposal.omitOthers(subject, context, "instructions", "synonyms");
        String description = Stream.of(
                        Members.text(element, "description"),
                        context.isObject()
                                ? Members.text(context, "instructions")
                                : Members.text(element, "ai_context"))
                .flatMap(Optional::stream)
                .collect(joining("\n"));
        return proposal.meaning(
                subject, Optional.of(description).filter(text -> !text.isEmpty()), Members.texts(context, "synonyms"));
    }

    /** In the source's own dialect, or else in standard SQL. Ambit translates no other. */
    SqlFragment expression(JsonNode element) {
        JsonNode expression = element.path("expression");
        Map<String, String> byDialect = new LinkedHashMap<>();
        if (expression.isContainerNode()) {
            for (JsonNode version : expression.isArray() ? expression : Members.list(expression, "dialects")) {
                byDialect.put(
                        Members.text(version, "dialect").orElse(STANDARD).toUpperCase(Locale.ROOT),
                        Members.required(version, "expression"));
            }
        } else {
            byDialect.put(STANDARD, Members.required(element, "expression"));
        }
        String own = byDialect.get(kind.name().toUpperCase(Locale.ROOT));
        String standard = byDialect.get(STANDARD);
        if (own != null) {
            return SqlFragment.of(own, kind.dialect());
        } else if (standard == null) {
            throw Members.refusal("it has no expression in " + STANDARD + ", only in " + byDialect.keySet());
        }
        SqlFragment sql = SqlFragment.of(standard, kind.dialect());
        if (kind.name().equals("MySQL") && sql.tokens().stream().anyMatch(token -> differsInMysql(standard, token))) {
            throw Members.refusal("MySQL reads its || or its double quotes otherwise than standard SQL does");
        }
        return sql;
    }

    /** There, {@code ||} is OR and {@code "name"} a string. Both would load, and give other figures. */
    private static boolean differsInMysql(String sql, Token token) {
        return sql.startsWith("||", token.start()) || sql.startsWith("\"", token.start());
    }
}
