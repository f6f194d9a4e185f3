package dev.ambit.agent.chat;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * A change to requests that one provider demands and another refuses. So a reply is sent back as it came until a provider objects,
 * as it may if a conversation began with another one.
 */
enum Adjustment {
    /** DeepSeek wants the field even on a reply that had none. */
    ALWAYS_REASONING("reasoning_content.{0,80}(passed back|missing)|missing.{0,20}reasoning_content"),

    NO_REASONING("reasoning_content"),

    NO_EARLIER_SIGNATURES("extra_content|(invalid|corrupted) thought.signature");

    private final String complaint;

    Adjustment(String complaint) {
        this.complaint = complaint;
    }

    static Optional<Adjustment> askedBy(Rejection rejection) {
        return Stream.of(values())
                .filter(each -> rejection.isAboutRequest() && rejection.says(each.complaint))
                .findFirst();
    }
}
