package dev.ambit.source.catalog;

import com.google.common.collect.Multimaps;
import dev.ambit.source.run.Lease;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads what the catalog says of some tables, and compares it with what it said at first. */
public final class CatalogProbe implements SchemaProbe {
    private record Question(String sql, List<String> arguments, Set<CatalogRow> firstAnswer) {}

    private final List<Question> questions = new ArrayList<>();

    /** {@code queries} gives those for a schema. Each ends where a condition on {@code table_name} can follow. */
    public CatalogProbe(
            Connection connection, Collection<List<String>> tables, Function<String, List<String>> queries) {
        Multimaps.index(tables, table -> table.get(0)).asMap().forEach((schema, own) -> {
            List<String> arguments = own.stream().map(table -> table.get(1)).toList();
            for (String query : queries.apply(schema)) {
                String sql =
                        query + " AND table_name IN (" + String.join(", ", Collections.nCopies(own.size(), "?")) + ")";
                questions.add(new Question(sql, arguments, Set.copyOf(CatalogRow.query(connection, sql, arguments))));
            }
        });
    }

    @Override
    public boolean hasChanged(Lease lease) throws SQLException {
        for (Question question : questions) {
            try (PreparedStatement statement = lease.prepare(question.sql())) {
                if (!Set.copyOf(lease.run(() -> CatalogRow.all(statement, question.arguments())))
                        .equals(question.firstAnswer())) {
                    return true;
                }
            }
        }
        return false;
    }
}
