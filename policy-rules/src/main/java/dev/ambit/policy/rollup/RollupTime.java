package dev.ambit.policy.rollup;

import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/**
 * The column of a rollup that comes after its keys. It holds the earliest time among a row's base rows, all of which are of one period.
 * That time stands for them all in an expression that has one value throughout a period.
 *
 * <pre>{@code
 * by month:  date_trunc('quarter', order_date)   order_date >= '2027-02-01'   order_date <= '2027-02-28'
 * but not:   date_trunc('week', order_date)      order_date >= '2027-02-15'
 * }</pre>
 *
 * @param steady such expressions, as they are
 * @param comparisons those that compare with dates, where {@link #FIRST_DAY} stands for any period's first day and {@link #LAST_DAY} for
 *     any last
 * @param withPlainDates makes a {@link Literal} of each date that a dialect keeps in another form
 */
public record RollupTime(
        int baseColumn,
        Set<RexNode> steady,
        Set<RexNode> comparisons,
        UnaryOperator<RexNode> withPlainDates,
        Predicate<LocalDate> beginsPeriod) {
    public static final String FIRST_DAY = "first day";
    public static final String LAST_DAY = "last day";

    private static final Pattern DAY = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)( 00:00:00)?");

    /** An expression with each of these texts in its literals replaced. */
    public static RexNode withTexts(RexNode expression, UnaryOperator<String> change) {
        return expression instanceof Literal literal && literal.notation() == Literal.Notation.STRING
                ? new Literal(
                        literal.notation(),
                        change.apply(literal.text()),
                        SourceType.of(literal),
                        literal.getParserPosition())
                : Plans.withOperands(expression, operand -> withTexts(operand, change));
    }

    boolean isSteady(RexNode expression) {
        if (steady.contains(expression)) {
            return true;
        }
        // By day, every date is both a first and a last one. The two dates of a BETWEEN are then one of each.
        for (List<String> roles : List.of(List.of(FIRST_DAY, LAST_DAY), List.of(LAST_DAY))) {
            Iterator<String> next = roles.iterator();
            if (comparisons.contains(withTexts(
                    withPlainDates.apply(expression), text -> next.hasNext() ? ifItIs(next.next(), text) : ""))) {
                return true;
            }
        }
        return false;
    }

    private String ifItIs(String role, String text) {
        Matcher day = DAY.matcher(text);
        try {
            return day.matches()
                            && beginsPeriod.test(LocalDate.parse(day.group(1)).plusDays(role.equals(LAST_DAY) ? 1 : 0))
                    ? role
                    : "";
        } catch (DateTimeParseException noDate) {
            return "";
        }
    }
}
