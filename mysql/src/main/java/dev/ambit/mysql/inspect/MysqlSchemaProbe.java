package dev.ambit.mysql.inspect;

import com.google.common.collect.Multimaps;
import dev.ambit.source.catalog.SchemaProbe;
import dev.ambit.source.run.Lease;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what the catalog says of some tables, and compares it with what it said at first. */
final class MysqlSchemaProbe implements SchemaProbe {
    private record CatalogQuery(String sql, List<String> arguments) {}

    private final List<CatalogQuery> questions = new ArrayList<>();
    private final List<Set<CatalogRow>> first;

    MysqlSchemaProbe(Connection connection, Collection<List<String>> tables) {
        Multimaps.index(tables, table -> table.get(0)).asMap().forEach((schema, own) -> {
            List<String> arguments = Stream.concat(
                            Stream.of(schema), own.stream().map(table -> table.get(1)))
                    .toList();
            String only = " AND table_name IN (" + String.join(", ", Collections.nCopies(own.size(), "?")) + ")";
            Stream.of(MysqlTableReader.COLUMNS, MysqlTableReader.INDEXES, MysqlTableReader.VIEWS)
                    .forEach(sql -> questions.add(new CatalogQuery(sql + only, arguments)));
        });
        this.first = questions.stream()
                .map(question -> Set.copyOf(CatalogRow.query(connection, question.sql(), question.arguments())))
                .toList();
    }

    @Override
    public boolean hasChanged(Lease lease) throws SQLException {
        for (int i = 0; i < questions.size(); i++) {
            CatalogQuery question = questions.get(i);
            try (PreparedStatement statement = lease.prepare(question.sql())) {
                if (!Set.copyOf(lease.run(() -> CatalogRow.all(statement, question.arguments())))
                        .equals(first.get(i))) {
                    return true;
                }
            }
        }
        return false;
    }
}
