package dev.ambit.agent.chat;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A provider's refusal. Providers share no codes, so most of its meaning is read from its words.
 *
 * @param retryAfter zero if the provider names no time
 */
record Rejection(int status, String words, Duration retryAfter) {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}(\\.\\d+)?");

    private static final String TOO_LONG =
            "context[ _](length|window|size)|too long|too many tokens|range of input length"
                    + "|input token count|maximum (number of tokens|prompt length)|token limit|max_new_tokens";

    static Rejection of(int status, String words, HttpHeaders headers) {
        return new Rejection(
                status,
                words,
                headers.firstValue("retry-after-ms")
                        .flatMap(text -> span(text, 1))
                        .or(() -> headers.firstValue("Retry-After")
                                .flatMap(text -> span(text, 1000).or(() -> until(text))))
                        .orElse(Duration.ZERO));
    }

    /** An error that comes inside a stream, after the status 200. */
    static Rejection inStream(JsonNode error) {
        int code = error.path("code").asInt();
        Rejection ofRequest = new Rejection(code >= 400 && code < 600 ? code : 400, error.toString(), Duration.ZERO);
        return ofRequest.status == code || ofRequest.isTooLong()
                ? ofRequest
                : new Rejection(500, error.toString(), Duration.ZERO);
    }

    boolean says(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(words).find();
    }

    boolean isAboutRequest() {
        return status == 400 || status == 422;
    }

    boolean isTooLong() {
        return status == 413 || (isAboutRequest() && says(TOO_LONG));
    }

    /** Whether the same request may succeed later. */
    boolean mayPass() {
        return status >= 500 || status == 408 || (status == 429 && !isUnpaid());
    }

    Mishap mishap() {
        if (mayPass()) {
            return status == 429 ? Mishap.BUSY : Mishap.UNAVAILABLE;
        }
        return isAboutRequest() && says("content_filter|data_?inspection") ? Mishap.FILTERED : Mishap.MISCONFIGURED;
    }

    /** For the administrator. It has none of the provider's words, which may quote the key or name the account. */
    String detail() {
        return "The endpoint answered with HTTP " + status + advice();
    }

    private String advice() {
        if (mayPass()) {
            return "";
        } else if (mishap() == Mishap.FILTERED) {
            return ": its content filter refused the request";
        } else if (isUnpaid()) {
            return ": the account's quota or credit is used up";
        } else if (status == 401 || status == 403 || says("api.?key")) {
            return ": check agent.apiKey";
        } else if (says("not support tool|tool.?choice|tools?\\b.{0,30}not supported")) {
            return ": the model cannot call tools, or its server was started without them";
        } else if (status < 400 || status == 404 || status == 405) {
            return ": check agent.baseUrl, which mostly ends in /v1, and agent.model";
        }
        return ": check agent.baseUrl, agent.model and agent.apiKey";
    }

    private boolean isUnpaid() {
        return status == 402 || (retryAfter.isZero() && says("insufficient_quota"));
    }

    private static Optional<Duration> span(String text, int unitMillis) {
        return NUMBER.matcher(text).matches()
                ? Optional.of(Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * unitMillis)))
                : Optional.empty();
    }

    private static Optional<Duration> until(String date) {
        try {
            return Optional.of(Duration.between(Instant.now(), RFC_1123_DATE_TIME.parse(date, Instant::from)))
                    .filter(time -> !time.isNegative());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
