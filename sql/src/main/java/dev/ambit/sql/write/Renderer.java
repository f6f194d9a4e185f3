package dev.ambit.sql.write;

import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.SourceType;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The parts of writing in which dialects differ. One instance serves one statement. */
public interface Renderer {
    String identifier(String name);

    /** Quoted afresh from its value. */
    String literal(Literal literal);

    /**
     * Escapes what the driver would misread, such as a {@code ?} that is no parameter. No quoted name or string is
     * split between two calls.
     */
    default String escapedForDriver(String text) {
        return text;
    }

    /**
     * The source's name for a parameter, such as {@code $1}, counted from 1. It is written where a parameter is used again. Null if there is none, and the value must be sent again. */
    default @Nullable String parameter(int number) {
        return null;
    }

    /** A column under a mask, in SQL that cannot fail. It stays clear where {@code clearWhere} holds, unless that is null. */
    Sql mask(Mask mask, Sql column, SourceType type, @Nullable Sql clearWhere);

    /** A value that the policy computes, written so that it can stand wherever a stored column could. */
    default Sql asColumn(Sql value, SourceType type) {
        return value;
    }

    /** Any value's text, in SQL that cannot fail. */
    Sql text(Sql value, SourceType type);

    /** Text that sorts and compares as a column does. */
    default Sql collated(Sql text, SourceType column) {
        return text;
    }

    /** One of {@link Operators}, or an operator that this dialect's own rules have bound. Any other is refused. */
    Sql operator(RexCall call, List<Item> input);

    /** The same value, written so that the source's planner can tell nothing about it: see {@link Operators#OPAQUE}. */
    Sql opaque(Sql value);

    /** An aggregate that gives a column's value in the first row of each group, whatever its type. */
    Sql ofFirstRow(Sql column, SourceType type);

    /** Keeps the source from merging this block into its parent, and from pushing a condition into it. It gives these {@code rows}. */
    Block fence(Block block, RelNode rows);

    /** The rows that a select list reads, which are {@code rows} unless the source needs them set apart. */
    default Block inputOf(Project project, Block rows) {
        return rows;
    }

    /** The same for the side of an outer join that may be filled with nulls. */
    default Block nullableSide(RelNode side, Block rows) {
        return rows;
    }

    /** False where a subquery that reads an outer row is a fence of its own: see {@link Defences.Fence#STORING}. */
    default boolean fencesReadOuterRows() {
        return true;
    }

    /** Makes the source evaluate these constants, and compute these {@code WITH} tables, before the outermost block reads a row. */
    void gate(Block block, List<Sql> constants, List<String> tables);

    /** The rows of a table from {@link dev.ambit.sql.bind.BindingRules#systemTable}; null for a function of the source. */
    default @Nullable Block systemTable(TableFunctionScan scan) {
        return null;
    }

    /**
     * Is told each filter's and join's condition, so that it need not send the rows of a system table that would be
     * discarded.
     *
     * @param discards whether the condition discards rows of the table that gives an input column; an outer join's does
     *     not, on the side that it keeps
     */
    default void noteCondition(RexNode condition, List<Item> input, Predicate<Integer> discards) {}

    /** How the clauses are spelled. */
    default Clauses clauses() {
        return Clauses.STANDARD;
    }
}
