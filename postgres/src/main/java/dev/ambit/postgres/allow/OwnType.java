package dev.ambit.postgres.allow;

import dev.ambit.algebra.SourceType;
import java.util.List;

/**
 * A type that does not come with PostgreSQL.
 *
 * @param isHarmless whether to make a value of it, and of each of its parts, runs only code that is known not to read tables
 * @param isFunction whether a call by its name can only mean a cast or its constructor
 * @param parts a domain's base and the types in its checks, a range's subtype or a composite's fields, as far as those are own types too
 */
public record OwnType(
        String schema,
        String name,
        SourceType type,
        boolean fromExtension,
        boolean isHarmless,
        boolean isFunction,
        List<OwnType> parts) {

    public List<String> wholeName() {
        return List.of(schema, name);
    }
}
