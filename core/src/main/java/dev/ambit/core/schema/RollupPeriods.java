package dev.ambit.core.schema;

import static java.util.stream.Collectors.toSet;

import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.core.model.Grain;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.rollup.RollupTime;
import dev.ambit.sql.Phrases;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Lists the expressions of a time that have one value throughout each period of a rollup. */
final class RollupPeriods {
    private static final String SOME_FIRST_DAY = "2001-01-01";
    private static final String SOME_LAST_DAY = "2000-12-31";

    private static final Pattern TYPED_DATE = Pattern.compile("(?:DATE|TIMESTAMP) '([^']*)'");

    private RollupPeriods() {}

    /** {@code time} is a stored column, as SQL spells it. */
    static RollupTime of(RollupSource source, String time, boolean isDate, Grain grain) {
        Phrases phrases = source.dialect().phrases();
        List<String> steady = new ArrayList<>(List.of(time + " IS NULL", time + " IS NOT NULL"));
        for (Grain unit : Grain.values()) {
            if (grain.divides(unit.length())) {
                steady.add(phrases.startOfPeriod(unit.word(), time));
                steady.add(phrases.startOfPeriodOfDate(unit.word(), time));
                steady.addAll(phrases.sameThroughout(unit.word(), time));
                // Such as "since this year began".
                for (String start : List.of(
                        phrases.startOfPeriod(unit.word(), "current_date"),
                        "date_trunc('" + unit.word() + "', current_date)",
                        "date_trunc('" + unit.word() + "', now())")) {
                    steady.addAll(List.of(time + " >= " + start, time + " < " + start));
                }
            }
        }
        List<String> comparisons = new ArrayList<>();
        for (String form : List.of("'%s'", "DATE '%s'", "TIMESTAMP '%s 00:00:00'")) {
            String first = form.formatted(SOME_FIRST_DAY);
            String last = form.formatted(SOME_LAST_DAY);
            comparisons.addAll(
                    List.of(time + " >= " + first, time + " < " + first, first + " <= " + time, first + " > " + time));
            if (isDate) {
                comparisons.addAll(List.of(
                        time + " <= " + last, time + " > " + last, time + " BETWEEN " + first + " AND " + last));
            }
        }
        return new RollupTime(
                ((RexInputRef) source.value(time)).getIndex(),
                bound(source, steady).collect(toSet()),
                bound(source, comparisons)
                        .map(RollupPeriods::withPlainDates)
                        .map(each -> RollupTime.withTexts(
                                each,
                                text -> text.startsWith(SOME_FIRST_DAY) ? RollupTime.FIRST_DAY : RollupTime.LAST_DAY))
                        .filter(each -> Plans.contains(each, Literal.class::isInstance))
                        .collect(toSet()),
                RollupPeriods::withPlainDates,
                day -> grain.startOf(day).equals(day));
    }

    /** A form that this source lacks is one that no query has. */
    private static Stream<RexNode> bound(RollupSource source, List<String> forms) {
        return forms.stream().flatMap(form -> {
            try {
                return Stream.of(source.value(form));
            } catch (AmbitException unknownHere) {
                return Stream.empty();
            }
        });
    }

    /** A dialect may keep a typed literal as one piece of text. */
    private static RexNode withPlainDates(RexNode expression) {
        if (expression instanceof RexCall call
                && call.getOperator() instanceof SqlTemplate template
                && call.getOperands().isEmpty()) {
            Matcher date = TYPED_DATE.matcher(template.pieces().get(0));
            return date.matches()
                    ? new Literal(Literal.Notation.STRING, date.group(1), SourceType.of(call), SqlParserPos.ZERO)
                    : expression;
        }
        return Plans.withOperands(expression, RollupPeriods::withPlainDates);
    }
}
