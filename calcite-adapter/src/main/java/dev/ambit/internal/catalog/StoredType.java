package dev.ambit.internal.catalog;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.Quoting;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import java.util.List;

/**
 * A type of the source; for a domain, the type that it rests on.
 *
 * @param labels those of an enum
 * @param attributes the fields of a composite type, or of an array's elements
 * @param fromExtension whether an extension brought it, with operators in its own schema
 */
public record StoredType(
        String schema,
        String name,
        boolean isEnum,
        List<String> labels,
        List<String> attributes,
        boolean fromExtension) {
    public SourceType toSourceType() {
        if (schema.equals(Allowlist.BUILT_IN)) {
            return BuiltInTypes.named(name);
        }
        String sql = Quoting.identifier(schema) + "." + Quoting.identifier(name);
        return attributes.isEmpty()
                ? SourceType.of(sql, isEnum ? Family.ENUM : Family.NONE)
                : SourceType.composite(sql, attributes);
    }
}
