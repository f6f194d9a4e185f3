package dev.ambit.postgres.inspect;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.grammar.Quoting;

/** Makes types from what PostgreSQL's catalog says of them. */
final class ColumnTypes {
    /** A modifier counts the four bytes of a value's header. */
    private static final int HEADER = 4;

    private ColumnTypes() {}

    static SourceType sourceType(String schema, String name, boolean isEnum) {
        return schema.equals(Allowlist.BUILT_IN)
                ? BuiltInTypes.named(name)
                : SourceType.of(
                        Quoting.identifier(schema) + "." + Quoting.identifier(name),
                        isEnum ? Family.ENUM : Family.NONE);
    }

    /** {@code modifier} is PostgreSQL's encoding of the declared size, and -1 if there is none. */
    static int precision(String type, int modifier) {
        return modifier < HEADER
                ? 0
                : switch (type) {
                    case "numeric" -> (modifier - HEADER) >> 16;
                    case "varchar", "bpchar" -> modifier - HEADER;
                    default -> 0;
                };
    }

    /** The modifier's eleven low bits hold it, with a sign. */
    static int scale(String type, int modifier) {
        return modifier >= HEADER && type.equals("numeric") ? (modifier - HEADER) << 21 >> 21 : 0;
    }
}
