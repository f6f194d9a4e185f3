package dev.ambit.mysql.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.algebra.Indexes;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.mysql.bind.ExactComparison;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.Clauses;
import dev.ambit.sql.write.Sql;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** MySQL's spelling of a statement's clauses. */
public final class MysqlClauses implements Clauses {
    /** Begins a statement whose warnings must be read before any of its rows is passed on. */
    public static final String MUST_BE_WHOLE = "/* whole */ ";

    static final MysqlClauses INSTANCE = new MysqlClauses();

    private MysqlClauses() {}

    @Override
    public String prefix(RelNode plan) {
        return Plans.mayBeCut(plan) ? MUST_BE_WHOLE : "";
    }

    @Override
    public String noColumns() {
        return " 1";
    }

    /** Left to itself, the server reads {@code SELECT id FROM staff} from an index on the salary, and so in the order of the salaries. */
    @Override
    public String afterTable(TableScan scan) {
        return Indexes.usableBy(scan)
                .map(names -> names.stream()
                        .map(MysqlQuoting::identifier)
                        .collect(Collectors.joining(", ", " USE INDEX (", ")")))
                .orElse("");
    }

    /** The server would take 'a' and 'A' for a tie, and looks only at the start of a long text. */
    @Override
    public Sql shuffleKey(Sql column, SourceType type) {
        return Sql.format("UNHEX(SHA2(%, 224))", column);
    }

    /** The two servers spell {@code VALUES} differently, and MariaDB cannot name its columns. */
    @Override
    public Sql values(List<List<Sql>> rows, String alias) {
        List<Sql> selects = rows.stream()
                .map(row -> Sql.format(
                        "SELECT %",
                        Sql.join(
                                ", ",
                                IntStream.range(0, row.size())
                                        .mapToObj(i -> row.get(i).then(" AS c" + i))
                                        .toList())))
                .toList();
        return Sql.format("(%) " + alias, Sql.join(" UNION ALL ", selects));
    }

    /** {@code JSON_TABLE} names its columns itself. */
    @Override
    public Sql tableFunction(Sql call, String alias, int columns) {
        return call.then(" " + alias);
    }

    @Override
    public String beforeLateralFunction() {
        return "";
    }

    @Override
    public boolean filtersAggregates() {
        return false;
    }

    /**
     * A second table, of one row, that only MySQL reads. If such a subquery has a single table, and the server stores that table on the way, as it does a
     * fence or a view that groups, MySQL drops the subquery's {@code WHERE}. That may hold a policy.
     */
    @Override
    public String afterFromOfComparedRows(RelNode rows) {
        return isNeverStored(rows) ? "" : " /*!80000 , (SELECT 1) one */";
    }

    /** The server stores a derived table whose select list has a subquery, and a {@link ModelExpression} may hold one. */
    private static boolean isNeverStored(RelNode rows) {
        if (rows instanceof TableScan scan) {
            return Indexes.showStoredTable(scan);
        }
        boolean isMerged = rows instanceof Filter
                || rows instanceof Join
                || (rows instanceof Project project
                        && project.getProjects().stream()
                                .noneMatch(value -> Plans.contains(
                                        value,
                                        part -> part instanceof RexSubQuery
                                                || ModelExpression.of(part) != null
                                                || Trait.WINDOW.of(part)
                                                || Trait.VOLATILE.of(part))));
        return isMerged && rows.getInputs().stream().allMatch(MysqlClauses::isNeverStored);
    }

    /**
     * In a derived table, MySQL lets the result hold a NULL only if the first operand can. It takes another operand's NULL for the value before it.
     * A branch with no rows makes each column nullable.
     */
    @Override
    public Sql comparedOperand(Sql operand, int columns) {
        return Sql.format(
                "/*!80000 (*/%/*!80000 UNION ALL (SELECT " + String.join(", ", Collections.nCopies(columns, "NULL"))
                        + " FROM DUAL WHERE FALSE))*/",
                operand);
    }

    /** MySQL would make a hash join of the subquery, and keep its table from one outer row to the next. It leaves one under {@code IF} alone. */
    @Override
    public Sql subqueryInOuterJoin(Sql condition) {
        return isTrue(condition);
    }

    /** MySQL finds a computed key only in the select list. */
    @Override
    public Sql unselectedKey(Sql key) {
        return Sql.format("/*!80000 MIN(*/%/*!80000 )*/", key);
    }

    /** MariaDB does not. */
    @Override
    public boolean sortsGroupingSets() {
        return false;
    }

    @Override
    public Sql groupingSets(List<ImmutableBitSet> sets, Function<ImmutableBitSet, Sql> keys) {
        if (!IntStream.range(0, sets.size())
                .allMatch(i -> sets.get(i).equals(ImmutableBitSet.range(sets.size() - 1 - i)))) {
            throw new AmbitException(
                            SqlState.UNSUPPORTED,
                            "MySQL has no CUBE and no GROUPING SETS, and its ROLLUP takes each key once")
                    .withHint("Write GROUP BY a, b WITH ROLLUP, or use UNION ALL.");
        }
        return keys.apply(sets.get(0)).then(" WITH ROLLUP");
    }

    @Override
    public Sql limits(@Nullable Sql offset, @Nullable Sql count, boolean withTies) {
        if (withTies) {
            return Sql.format(
                    " OFFSET % ROWS FETCH FIRST % ROWS WITH TIES",
                    requireNonNullElse(offset, Sql.text("0")), requireNonNull(count));
        } else if (offset == null) {
            return count == null ? Sql.text("") : Sql.format(" LIMIT %", count);
        }
        return Sql.format(" LIMIT % OFFSET %", requireNonNullElse(count, Sql.text(MysqlFence.NO_LIMIT)), offset);
    }

    /** MariaDB 11.4 believes that {@code NOT (x IS TRUE)} rejects a NULL, and so makes an inner join of an outer one. */
    @Override
    public Sql isTrue(Sql condition) {
        return Sql.format("IF(%, 1, 0)", condition);
    }

    @Override
    public Sql owned(Sql column, SourceType type, Sql value) {
        return ExactSql.compare(column, type, ExactComparison.Form.ONE, value);
    }

    @Override
    public Sql follows(Sql column, SourceType type, Block parents, SourceType keyType) {
        return ExactSql.follows(column, type, parents, keyType);
    }
}
