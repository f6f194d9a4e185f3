package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A value that a policy needs and that is bound at execution, so that one plan serves every caller with the same kind of
 * access. It is no {@link RexDynamicParam}: the caller's own parameters can never name it.
 */
public final class PolicyValue extends Leaf {
    /** Where the value comes from. */
    public enum Source {
        ID,
        USERNAME,
        /** All of the caller's departments, as one array. */
        DEPARTMENTS,
        ATTRIBUTE,
        HASH_KEY
    }

    private final Source source;
    private final String name;

    private PolicyValue(Source source, String name) {
        super(SqlParserPos.ZERO, SourceType.UNTYPED, List.of(source, name));
        this.source = source;
        this.name = name;
    }

    /** What {@code :name} means in a policy's condition. */
    public static PolicyValue named(String name) {
        return new PolicyValue(
                switch (name) {
                    case "id" -> Source.ID;
                    case "username" -> Source.USERNAME;
                    default -> Source.ATTRIBUTE;
                },
                name);
    }

    public static PolicyValue id() {
        return named("id");
    }

    public static PolicyValue departments() {
        return new PolicyValue(Source.DEPARTMENTS, "departments");
    }

    public static PolicyValue hashKey() {
        return new PolicyValue(Source.HASH_KEY, "hashKey");
    }

    public Source source() {
        return source;
    }

    public String name() {
        return name;
    }

    @Override
    protected String computeDigest(boolean withType) {
        return ":" + name;
    }
}
