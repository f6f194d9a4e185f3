package dev.ambit.semantics.metric;

import static java.util.stream.Collectors.joining;

import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.semantics.join.Selection;
import dev.ambit.semantics.join.TableField;
import dev.ambit.sql.AggregateSplit;
import dev.ambit.sql.ExpressionText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The readings of one table on one time, with the rows that the request selects of it.
 *
 * @param dimensions the SQL of each
 * @param dimensionsOfTime those that are worked out from the time, as a calendar's month is
 * @param time the column for the grain; null if there is no grain
 * @param rangeTime the column for the time range; null if no time is needed
 */
record Facts(
        VisibleModel model,
        Selection selection,
        List<String> dimensions,
        List<String> dimensionsOfTime,
        @Nullable TableField time,
        @Nullable TableField rangeTime,
        List<Reading> readings) {
    /** What the dimensions are called in every {@code WITH} table. */
    List<String> keys() {
        return SelectText.numbered("key", dimensions.size());
    }

    /** A query on the selected rows. */
    SelectText select() {
        return new SelectText(selection.from()).where(selection.conditions());
    }

    List<String> within(TimeRange range) {
        return rangeTime == null ? List.of() : range.conditions(rangeTime.sql());
    }

    String measure(Reading reading) {
        return "MEASURE(" + model.spell(reading.metric().name()) + ")";
    }

    /** The metric's expression, for a query in which other tables may have columns of the same names. */
    String expression(Reading reading) {
        return qualified(reading.definition().expression());
    }

    /** The same for its filter, if it has one. */
    List<String> ownFilter(Reading reading) {
        return Stream.ofNullable(reading.definition().filter())
                .map(this::qualified)
                .toList();
    }

    Optional<AggregateSplit> split(Reading reading) {
        return AggregateSplit.of(new ExpressionText(model.dialect().grammar(), expression(reading)));
    }

    /** The metric's one aggregate, if that is a count of distinct values. */
    Optional<AggregateSplit.Piece> distinctCount(Reading reading) {
        return split(reading)
                .map(AggregateSplit::pieces)
                .filter(pieces -> pieces.size() == 1)
                .map(pieces -> pieces.get(0))
                .filter(piece -> piece.kind() == AggregateSplit.Kind.DISTINCT_COUNT);
    }

    /** A piece's argument, which is NULL in the rows that do not count. */
    String argument(Reading reading, AggregateSplit.Piece piece) {
        return piece.argumentWhere(ownFilter(reading));
    }

    /** Every name in a metric is its own table's. One that has the table before it already stays as it is. */
    private String qualified(String sql) {
        VisibleTable table = selection.table();
        return new ExpressionText(model.dialect().grammar(), sql)
                .withNames(name -> name.parts().get(0).equals(table.name())
                                && (name.parts().size() > 1
                                        || table.field(table.name()).isEmpty())
                        ? Optional.empty()
                        : Optional.of(table.sqlName()
                                + name.parts().stream()
                                        .map(part -> "." + model.spell(part))
                                        .collect(joining())));
    }
}
