package dev.ambit.calcite;

import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.source.run.Cancellation;
import dev.ambit.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A table as one caller sees it. A scan reads only the columns and, as far as it can tell, the rows that are wanted. */
final class GovernedTable extends AbstractTable implements ProjectableFilterableTable {
    private final SharedEngine shared;
    private final Origin origin;
    private final VisibleTable table;

    GovernedTable(SharedEngine shared, Origin origin, VisibleTable table) {
        this.shared = shared;
        this.origin = origin;
        this.table = table;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
        RelDataTypeFactory.Builder row = types.builder();
        for (VisibleTable.Column column : table.columns()) {
            RelDataType type = CalciteType.of(column).in(types, column);
            // A mask may give NULL where the stored column has none.
            row.add(column.name(), types.createTypeWithNullability(type, column.nullable() || column.masked()));
        }
        return row.build();
    }

    /** Calcite applies the filters that are left in the list. */
    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext context, List<RexNode> filters, int @Nullable [] projects) {
        List<VisibleTable.Column> columns = projects == null
                ? table.columns()
                : IntStream.of(projects).mapToObj(table.columns()::get).toList();
        Dialect dialect = shared.engine().dialect();
        FilterWriter writer = new FilterWriter(table.columns(), new RexBuilder(context.getTypeFactory()), dialect);
        List<String> conditions = new ArrayList<>();
        filters.removeIf(filter -> writer.write(filter).map(conditions::add).isPresent());
        String sql = "SELECT "
                + (columns.isEmpty()
                        ? "1"
                        : columns.stream()
                                .map(column -> dialect.identifier(column.name()))
                                .collect(Collectors.joining(", ")))
                + " FROM " + table.sqlName()
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
        Query query = Query.of(origin, sql, Query.Options.NONE);
        List<CalciteType> types = columns.stream().map(CalciteType::of).toList();
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<@Nullable Object[]> enumerator() {
                return new AnswerEnumerator(
                        () -> shared.engine().queries().run(query, new Cancellation()),
                        types,
                        shared.engine().model().source().kind().values());
            }
        };
    }
}
