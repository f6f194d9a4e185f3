package dev.ambit.sql.template;

import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** An aggregate function, with its spelling. */
public final class AggregateTemplate extends SqlAggFunction implements Trait.Declared {
    /** How a call is written. */
    public enum Style {
        PLAIN,
        STAR,
        /** {@code name(key : value)}. */
        PAIR,
        WITHIN_GROUP,
        /** {@code GROUPING(keys)}. */
        GROUPING,
        /** No call at all: a column that has one value in each group, since its table's primary key is grouped. */
        DEPENDENT,
        /** The same where that key may repeat: the column's value in the first row of each group. */
        FIRST_ROW,
        /** No call at all, and the source is left to judge the column. */
        BARE
    }

    private final Style style;
    private final Set<Trait> traits;
    private final String tail;

    /** The name is the one to send. */
    public AggregateTemplate(String name, Style style, SourceType type, Set<Trait> traits, String tail) {
        super(
                name,
                null,
                style == Style.DEPENDENT || style == Style.FIRST_ROW || style == Style.BARE
                        ? SqlKind.ANY_VALUE
                        : SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(type),
                null,
                null,
                SqlFunctionCategory.USER_DEFINED_FUNCTION,
                false,
                false,
                Optionality.OPTIONAL);
        this.style = style;
        this.traits = traits;
        this.tail = tail;
    }

    public Style style() {
        return style;
    }

    @Override
    public Set<Trait> traits() {
        return traits;
    }

    /** Text that stands last inside the parentheses. */
    public String tail() {
        return tail;
    }

    /** A sort key's direction and the place of its nulls, as they follow the key. */
    public static String ordering(RelFieldCollation key) {
        return (key.direction.isDescending() ? " DESC" : "")
                + (key.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
                        ? ""
                        : " NULLS " + key.nullDirection);
    }
}
