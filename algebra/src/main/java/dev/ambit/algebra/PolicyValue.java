package dev.ambit.algebra;

import java.util.Arrays;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A value that a policy needs and that is bound at execution, so that one plan serves every caller with the same kind of
 * access. It is no {@link RexDynamicParam}: the caller's own parameters can never name it.
 */
public final class PolicyValue extends Leaf {
    /** Where the value comes from. */
    public enum Source {
        /** What {@code :name} stands for in the model's SQL: the caller's id, an attribute, and the like. */
        NAMED,
        /** The departments that a scope reaches, as one array. The value's name is the scope's. */
        DEPARTMENTS,
        HASH_KEY,
        /** A literal that {@code MATCHES} looks for, which is the value's name. As a parameter it stays out of the audit. */
        SOUGHT
    }

    /** The name of the array of the caller's roles. */
    public static final String ROLES = "roles";

    private final Source source;
    private final String name;
    private final Set<String> rolesLeftOut;
    private final @Nullable Set<String> onlyRoles;

    private PolicyValue(Source source, String name) {
        this(source, name, Set.of(), null);
    }

    private PolicyValue(Source source, String name, Set<String> rolesLeftOut, @Nullable Set<String> onlyRoles) {
        super(SqlParserPos.ZERO, SourceType.UNTYPED, Arrays.asList(source, name, rolesLeftOut, onlyRoles));
        this.source = source;
        this.name = name;
        this.rolesLeftOut = rolesLeftOut;
        this.onlyRoles = onlyRoles;
    }

    /** What {@code :name} means in a policy's condition. */
    public static PolicyValue named(String name) {
        return new PolicyValue(Source.NAMED, name);
    }

    public static PolicyValue id() {
        return named("id");
    }

    /** The departments that a scope reaches, and those that the caller's roles list, except for the roles left out. */
    public static PolicyValue departments(String scope, Set<String> rolesLeftOut) {
        return new PolicyValue(Source.DEPARTMENTS, scope, Set.copyOf(rolesLeftOut), null);
    }

    public static PolicyValue sought(String text) {
        return new PolicyValue(Source.SOUGHT, text);
    }

    static PolicyValue hashKey() {
        return new PolicyValue(Source.HASH_KEY, "hashKey");
    }

    /** This value for a caller who had only these of their roles. Null stands for all of them. */
    public PolicyValue forOnly(@Nullable Set<String> roles) {
        return new PolicyValue(source, name, rolesLeftOut, roles);
    }

    public Source source() {
        return source;
    }

    public String name() {
        return name;
    }

    public Set<String> rolesLeftOut() {
        return rolesLeftOut;
    }

    public @Nullable Set<String> onlyRoles() {
        return onlyRoles;
    }

    /** Whether an expression is {@code :name}. */
    public static boolean isNamed(RexNode expression, String name) {
        return expression instanceof PolicyValue value && value.source == Source.NAMED && value.name.equals(name);
    }

    @Override
    protected String computeDigest(boolean withType) {
        String shown = source == Source.DEPARTMENTS ? "departments" : source == Source.SOUGHT ? "sought" : name;
        return ":" + shown + (onlyRoles == null || onlyRoles.isEmpty() ? "" : " of " + String.join(", ", onlyRoles));
    }
}
