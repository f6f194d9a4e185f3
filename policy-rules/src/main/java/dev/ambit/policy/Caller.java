package dev.ambit.policy;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking. Ids of any type are held as their text, which the source reads as the type of the column beside it.
 *
 * @param id null for an account that has none
 * @param departments those whose rows the scope reaches: under {@link Scope#DEPT_AND_SUB}, all below theirs too
 * @param attributes for policies only, and never shown; one whose value is NULL is absent
 */
public record Caller(
        String username,
        @Nullable String id,
        Map<String, Scope> roles,
        List<String> departments,
        Map<String, String> attributes) {

    public Caller {
        roles = Map.copyOf(roles);
        departments = List.copyOf(departments);
        attributes = Map.copyOf(attributes);
    }

    public Scope scope() {
        return Scope.widest(roles.values());
    }

    /** What {@code :name} stands for in a policy. If the caller has no such value, the query is refused. */
    public String valueOf(String name) {
        String value = switch (name) {
            case "id" -> id;
            case "username" -> username;
            default -> attributes.get(name);
        };
        if (value == null) {
            throw new AmbitException(
                            SqlState.FORBIDDEN, "a row policy needs your \"" + name + "\", which your account lacks")
                    .withHint("Ask an administrator to complete the account.");
        }
        return value;
    }

    @Override
    public String toString() {
        return username + " (" + scope() + ")";
    }
}
