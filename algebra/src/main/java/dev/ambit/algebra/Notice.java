package dev.ambit.algebra;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;

/**
 * Something that an asker should know about an answer. From its code and its values, a client can say it in another language.
 *
 * @param code never changes once it is released
 * @param text all of it, in English
 */
public record Notice(String code, Map<String, String> values, String text) {
    public static List<String> texts(List<Notice> notices) {
        return Lists.transform(notices, Notice::text);
    }
}
