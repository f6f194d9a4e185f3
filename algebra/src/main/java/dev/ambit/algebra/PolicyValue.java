package dev.ambit.algebra;

import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexDynamicParam;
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
        /** The departments that a scope reaches, as one array. The value's name is the scope's. */
        DEPARTMENTS,
        ATTRIBUTE,
        HASH_KEY
    }

    private final Source source;
    private final String name;
    private final Set<String> rolesLeftOut;

    private PolicyValue(Source source, String name) {
        this(source, name, Set.of());
    }

    private PolicyValue(Source source, String name, Set<String> rolesLeftOut) {
        super(SqlParserPos.ZERO, SourceType.UNTYPED, List.of(source, name, rolesLeftOut));
        this.rolesLeftOut = rolesLeftOut;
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

    /** The departments that a scope reaches, and those that the caller's roles list, except for the roles left out. */
    public static PolicyValue departments(String scope, Set<String> rolesLeftOut) {
        return new PolicyValue(Source.DEPARTMENTS, scope, Set.copyOf(rolesLeftOut));
    }

    public Set<String> rolesLeftOut() {
        return rolesLeftOut;
    }

    static PolicyValue hashKey() {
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
        return source == Source.DEPARTMENTS ? ":departments" : ":" + name;
    }
}
