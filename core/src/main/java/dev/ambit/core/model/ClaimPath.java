package dev.ambit.core.model;

import com.google.common.base.Splitter;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Attribute;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a value stands among a token's claims: a claim's name, or names with dots between them, such as {@code realm_access.roles}. */
public record ClaimPath(String text) {
    /** OAuth writes these as one text, with spaces between the items. */
    private static final Set<String> SPACED = Set.of("scope", "scp");

    /** Empty if the claim is absent or null. */
    public Optional<Object> in(Map<String, ?> claims) {
        return find(claims, text);
    }

    /** The claim as one value, which must be there. */
    public String valueIn(Map<String, ?> claims) {
        return scalar(required(claims));
    }

    /** The claim as a list, which must be there. One value stands for a list of itself. */
    List<String> valuesIn(Map<String, ?> claims) {
        Object value = required(claims);
        if (value instanceof String spaced && SPACED.contains(text)) {
            return Splitter.on(' ').omitEmptyStrings().splitToList(spaced);
        }
        return value instanceof List<?> items ? items.stream().map(this::scalar).toList() : List.of(scalar(value));
    }

    Attribute attributeIn(Map<String, ?> claims) {
        return required(claims) instanceof List
                ? new Attribute.Texts(valuesIn(claims))
                : new Attribute.Text(valueIn(claims));
    }

    private Object required(Map<String, ?> claims) {
        return in(claims).orElseThrow(() -> refused("is missing"));
    }

    /** A fraction is refused, since a long id that was read as one has lost its last digits, and so may be another's. */
    private String scalar(@Nullable Object value) {
        if (value instanceof String string && !string.isEmpty() && string.indexOf('\0') < 0) {
            return string;
        } else if (value instanceof Long || value instanceof Integer || value instanceof Boolean) {
            return value.toString();
        }
        throw refused("must hold text, a whole number, true or false, and must not be empty");
    }

    /** A name may have dots of its own, as in {@code https://example.com/roles}, so the longest one that fits counts. */
    private static Optional<Object> find(@Nullable Object within, String path) {
        if (within instanceof List<?> items) {
            List<Object> found =
                    items.stream().flatMap(item -> find(item, path).stream()).toList();
            return found.size() == items.size() ? Optional.of(found) : Optional.empty();
        }
        if (within instanceof Map<?, ?> members) {
            for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
                Object member = members.get(path.substring(0, end));
                if (member != null) {
                    return end == path.length() ? Optional.of(member) : find(member, path.substring(end + 1));
                }
            }
        }
        return Optional.empty();
    }

    private AmbitException refused(String why) {
        return new AmbitException(SqlState.BAD_CREDENTIALS, "the token is refused: its claim \"" + text + "\" " + why);
    }
}
