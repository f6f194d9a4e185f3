package dev.ambit.sql.write;

import dev.ambit.algebra.SourceType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The spelling of a statement's clauses, where a dialect departs from the standard's and PostgreSQL's. */
public interface Clauses {
    Clauses STANDARD = new Clauses() {};

    /** What stands before the statement for this plan. */
    default String prefix(RelNode plan) {
        return "";
    }

    /** The select list of a query that gives no columns. */
    default String noColumns() {
        return "";
    }

    /** The names between dots that make up a schema's own: see {@link dev.ambit.sql.Dialect#partsOf}. */
    default List<String> partsOf(String schema) {
        return List.of(schema);
    }

    /** Whether a recursive table must list its columns after its name. */
    default boolean namesRecursiveColumns() {
        return false;
    }

    /** What follows a table's alias. */
    default String afterTable(TableScan scan) {
        return "";
    }

    /** A sort key under which two values of a column tie only if they are the same in every byte. */
    default Sql shuffleKey(Sql column, SourceType type) {
        return column;
    }

    /** {@code VALUES} as an item of {@code FROM}, with the columns {@code c0}, {@code c1} and so on. */
    default Sql values(List<List<Sql>> rows, String alias) {
        List<Sql> tuples =
                rows.stream().map(row -> Sql.format("(%)", Sql.join(", ", row))).toList();
        return tableFunction(
                Sql.format("(VALUES %)", Sql.join(", ", tuples)),
                alias,
                rows.get(0).size());
    }

    /** The same for a function's rows. */
    default Sql tableFunction(Sql call, String alias, int columns) {
        return call.then(" " + alias
                + (columns == 0
                        ? ""
                        : IntStream.range(0, columns)
                                .mapToObj(i -> "c" + i)
                                .collect(Collectors.joining(", ", "(", ")"))));
    }

    /** What stands before a function in {@code FROM} that reads the items to its left. */
    default String beforeLateralFunction() {
        return "LATERAL ";
    }

    /** Whether an aggregate may have {@code FILTER}. If not, its arguments are made NULL in the rows that it leaves out. */
    default boolean filtersAggregates() {
        return true;
    }

    /** Whether a query with grouping sets may have {@code ORDER BY} at all. */
    default boolean sortsGroupingSets() {
        return true;
    }

    /** What follows {@code GROUP BY}. {@code keys} writes one set's keys between commas. */
    default Sql groupingSets(List<ImmutableBitSet> sets, Function<ImmutableBitSet, Sql> keys) {
        return Sql.format(
                "GROUPING SETS (%)",
                Sql.join(
                        ", ",
                        sets.stream()
                                .map(set -> Sql.format("(%)", keys.apply(set)))
                                .toList()));
    }

    default Sql limits(@Nullable Sql offset, @Nullable Sql count, boolean withTies) {
        return Sql.format(
                "%%",
                offset == null ? Sql.text("") : Sql.format(" OFFSET %", offset),
                count == null
                        ? Sql.text("")
                        : Sql.format(withTies ? " FETCH FIRST (%) ROWS WITH TIES" : " LIMIT %", count));
    }

    /** A key of {@code GROUP BY} in {@code HAVING}, if it is not selected and there are no grouping sets. */
    default Sql unselectedKey(Sql key) {
        return key;
    }

    /** An operand of {@code INTERSECT} or {@code EXCEPT}, which is in parentheses and has so many columns. */
    default Sql comparedOperand(Sql operand, int columns) {
        return operand;
    }

    /** What an outer join's {@code ON} requires, if that has a subquery. */
    default Sql subqueryInOuterJoin(Sql condition) {
        return condition;
    }

    /** What ends the {@code FROM} clause of a subquery whose rows a value is compared with, as by {@code IN}. */
    default String afterFromOfComparedRows(RelNode rows) {
        return "";
    }

    /** Ambit's own test that a condition holds, which is false for NULL. */
    default Sql isTrue(Sql condition) {
        return Sql.format("(% IS TRUE)", condition);
    }

    /** A policy's test that a column equals one of the caller's values. */
    default Sql owned(Sql column, SourceType type, Sql value) {
        return Sql.format("(% = %)", column, value);
    }

    /** A policy's test that a column is among a parent's keys. The block selects those. */
    default Sql follows(Sql column, SourceType type, Block parents, SourceType keyType) {
        return Sql.format("(% IN (%))", column, parents.complete());
    }
}
