package dev.ambit.pgwire;

import dev.ambit.postgres.system.Type;
import dev.ambit.postgres.system.Types;
import dev.ambit.postgres.value.Arguments;
import dev.ambit.source.value.Argument;
import org.jspecify.annotations.Nullable;

/** A parameter's value as text, with the oid of the type that the client gave it, or 0. */
record Value(int type, @Nullable String text) {
    Argument argument() {
        return Arguments.typed(Types.BUILT_IN.withOid(type).map(Type::name).orElse(null), text);
    }
}
