package dev.ambit.source.catalog;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.source.value.DataType;
import java.util.List;

/**
 * A type of the source; for a domain, the type that it rests on.
 *
 * @param sourceType what the binder knows of it
 * @param labels those of an enum
 * @param fromExtension whether an extension brought it, with operators in its own schema
 */
public record StoredType(
        String schema, DataType dataType, SourceType sourceType, List<String> labels, boolean fromExtension) {
    public String name() {
        return dataType.name();
    }

    public boolean isEnum() {
        return sourceType.family() == Family.ENUM;
    }
}
