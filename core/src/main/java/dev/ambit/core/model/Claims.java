package dev.ambit.core.model;

import dev.ambit.policy.Attribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a token says of its user's account. A part is null if the model maps no claim to it.
 *
 * @param tenantNames the attributes that keep tenants apart
 */
public record Claims(
        @Nullable String id,
        @Nullable Set<String> roles,
        @Nullable List<String> departments,
        Map<String, Attribute> attributes,
        Set<String> tenantNames) {
    /** Those of a user who came without a token. */
    public static final Claims NONE = new Claims(null, null, null, Map.of(), Set.of());

    /** By the names under which the directory's queries take them. */
    public Map<String, Attribute> asParameters() {
        Map<String, Attribute> parameters = new HashMap<>(attributes);
        if (id != null) {
            parameters.put("id", new Attribute.Text(id));
        }
        if (roles != null) {
            parameters.putIfAbsent("roles", new Attribute.Texts(List.copyOf(roles)));
        }
        if (departments != null) {
            parameters.putIfAbsent("departments", new Attribute.Texts(departments));
        }
        return parameters;
    }
}
