package dev.ambit.sql.syntax;

import dev.ambit.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type as a cast names it.
 *
 * @param name the source's own name for it, such as {@code int4} for {@code integer}
 * @param modifiers a length, or a precision and a scale
 * @param intervalFields such as {@code day to second}; else empty
 */
public record TypeName(
        @Nullable String schema,
        String name,
        List<Integer> modifiers,
        String intervalFields,
        boolean array,
        Position position) {}
