package dev.ambit.algebra;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * What Ambit knows of a value's type in the source. To Calcite it is {@code ANY}, so nothing is ever coerced: the
 * source does the typing.
 */
public final class SourceType extends AbstractSqlType {
    /** One part of a composite type. */
    public record Field(String name, SourceType type) {}

    /** Among the parts that are known to be short, the value itself. A member has its name after this and a dot. */
    private static final String WHOLE = "$";

    public static final SourceType UNKNOWN = of(Family.NONE);
    public static final SourceType UNTYPED = of(Family.UNTYPED);

    /** The type of a quoted literal that takes its type from its context. Unlike NULL, it may be any value of that type. */
    public static final SourceType QUOTED = UNTYPED.withShort(true);

    public static final SourceType BOOLEAN = of("boolean", Family.BOOLEAN);
    public static final SourceType TEXT = of("text", Family.TEXT);

    private final String name;
    private final Family family;
    private final List<Field> fields;
    private final @Nullable SourceType element;
    private final String collation;
    private final boolean domain;
    private final Set<String> shortParts;

    private SourceType(
            String name,
            Family family,
            List<Field> fields,
            @Nullable SourceType element,
            String collation,
            boolean domain,
            Set<String> shortParts) {
        super(family == Family.BOOLEAN ? SqlTypeName.BOOLEAN : SqlTypeName.ANY, true, null);
        this.name = name;
        this.family = family;
        this.fields = List.copyOf(fields);
        this.element = element;
        this.collation = collation;
        this.domain = domain;
        this.shortParts = shortParts;
        computeDigest();
    }

    /** A type whose name, as the source spells it, is known. */
    public static SourceType of(String name, Family family) {
        return new SourceType(name, family, List.of(), null, "", false, Set.of());
    }

    /** Some type of a family. */
    public static SourceType of(Family family) {
        return of("", family);
    }

    public static SourceType composite(String name, List<Field> fields) {
        return new SourceType(name, Family.NONE, fields, null, "", false, Set.of());
    }

    /** An array of this type. Its elements' type is kept only if that has fields. */
    public SourceType asArray(String arrayName) {
        return new SourceType(
                arrayName,
                Family.NONE,
                List.of(),
                holdsRows() ? requireNonNullElse(element, this) : null,
                "",
                false,
                Set.of());
    }

    /** A type of no family that has the same parts. */
    public SourceType spelled(String otherName) {
        return new SourceType(otherName, Family.NONE, fields, element, "", false, Set.of());
    }

    /**
     * This type in a collation other than the default. It then has no family, so no comparison of it counts as safe:
     * two collations may conflict, and some rule out {@code LIKE}, and the source raises either error only when a row
     * arrives.
     */
    public SourceType collated(String collationName) {
        return new SourceType(name, Family.NONE, fields, element, collationName, domain, Set.of());
    }

    /** A domain that rests on this type. It behaves alike, but a cast to this type is a real one. */
    public SourceType asDomain() {
        return new SourceType(name, family, fields, element, collation, true, shortParts);
    }

    public boolean isDomain() {
        return domain;
    }

    /**
     * Whether its values are known to have some megabytes at most. A table can hold text of a gigabyte, on which
     * even {@code lower} fails, and a query can make it. It says nothing of a type such as a number's, which is never long.
     */
    public boolean isShort() {
        return shortParts.contains(WHOLE);
    }

    /** The same for the text of one member of a JSON object. */
    public boolean hasShortMember(String member) {
        return shortParts.contains(WHOLE + "." + member);
    }

    /** Nothing is then known of its members. */
    public SourceType withShort(boolean known) {
        return withShortParts(known ? Set.of(WHOLE) : Set.of());
    }

    public SourceType withShortMembers(Set<String> members) {
        return withShortParts(ImmutableSortedSet.copyOf(
                members.stream().map(member -> WHOLE + "." + member).toList()));
    }

    private SourceType withShortParts(Set<String> parts) {
        return parts.equals(shortParts)
                ? this
                : new SourceType(name, family, fields, element, collation, domain, parts);
    }

    /** Text in this type's collation. */
    public SourceType asText() {
        return collation.isEmpty() ? TEXT.withShort(isShort()) : TEXT.collated(collation);
    }

    /** Nothing is known of a type that stock Calcite made. */
    public static SourceType of(RelDataType type) {
        return type instanceof SourceType known ? known : UNKNOWN;
    }

    public static SourceType of(RexNode expression) {
        return of(expression.getType());
    }

    /** The type's name, or an empty string if only its family is known. */
    public String name() {
        return name;
    }

    public Family family() {
        return family;
    }

    /** None unless it is known to be composite. */
    public List<Field> fields() {
        return fields;
    }

    /** Null unless it is known to be an array of a composite type. */
    public @Nullable SourceType element() {
        return element;
    }

    /** Whether it is known to be composite, or an array of such a type. */
    public boolean holdsRows() {
        return !fields.isEmpty() || element != null;
    }

    /** A stored column's own collation as the source spells it, or an empty string. */
    public String collation() {
        return collation;
    }

    /** Whether values of this type can be sorted, grouped and compared without an error. */
    public boolean isOrdered() {
        return family != Family.NONE;
    }

    /** Whether both are known to be the very same type. */
    public boolean isSameAs(SourceType other) {
        return !name.isEmpty() && name.equals(other.name) && family == other.family;
    }

    /**
     * Whether the source may convert one to the other without a cast: both are numbers, or both are of the same family.
     */
    public boolean isAkinTo(SourceType other) {
        return family.isNumber() ? other.family.isNumber() : isOrdered() && family == other.family;
    }

    /** Whether comparing a value of this type with one of the other can never fail. */
    public boolean comparesWith(SourceType other) {
        if (family == Family.NONE || other.family == Family.NONE) {
            return false;
        }
        if (family == other.family) {
            return (family != Family.ENUM && family != Family.SOLE) || name.equals(other.name);
        }
        return family == Family.UNTYPED
                || other.family == Family.UNTYPED
                || (family == Family.EXACT && other.family.isNumber())
                || (other.family == Family.EXACT && family.isNumber());
    }

    /**
     * The type to which the source converts both for a {@code UNION} or a {@code CASE}; {@link #UNKNOWN} unless that
     * conversion can never fail. A late date overflows a timestamp, and a wide decimal overflows a {@code real}.
     */
    public SourceType commonWith(SourceType other) {
        if (equals(UNTYPED) || other.equals(UNTYPED)) {
            return equals(UNTYPED) ? other : this;
        }
        SourceType common = converted(other);
        if (common.family == Family.EXACT && (equals(QUOTED) || other.equals(QUOTED))) {
            // Beside a decimal of declared size, '1e400' is a decimal of any size.
            return of(Family.NUMERIC);
        }
        return common.withShort(isShort() && other.isShort() && common.isOrdered());
    }

    private SourceType converted(SourceType other) {
        if (other.family == Family.UNTYPED || isSameAs(other)) {
            return this;
        }
        if (family == Family.UNTYPED) {
            return other;
        }
        if (!comparesWith(other) || family == Family.DATETIME) {
            return UNKNOWN;
        }
        if (family == other.family) {
            return of(family);
        }
        return family == Family.FLOAT || other.family == Family.FLOAT ? UNKNOWN : of(Family.NUMERIC);
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
        text.append(name.isEmpty() ? family.name() : name);
        if (withDetail) {
            text.append(' ')
                    .append(family)
                    .append(collation)
                    .append(domain ? " domain" : "")
                    .append(shortParts.isEmpty() ? "" : " short " + shortParts);
            // Rows that each hold the last one twice would double a digest that spelled out all levels.
            text.append(Lists.transform(fields, field -> field.name() + " " + field.type().name));
            text.append(element == null ? "" : " of " + element.name + Lists.transform(element.fields, Field::name));
        }
    }
}
