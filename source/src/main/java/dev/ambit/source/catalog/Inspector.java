package dev.ambit.source.catalog;

import dev.ambit.error.AmbitException;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.value.ResultColumn;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Reads one state of a source's catalog, and keeps what it has read. It serves one thread, while a model is loaded, drafted
 * or checked. A table is named by its schema and its name.
 */
public interface Inspector {
    /** The source could not be asked. It is no {@link AmbitException}, so that nothing takes it for a mistake in the model. */
    final class Failure extends RuntimeException {
        private final SQLException failure;

        public Failure(SQLException failure) {
            super(failure);
            this.failure = failure;
        }

        public SQLException failure() {
            return failure;
        }
    }

    /** What {@link #describe} throws for the driver's error. */
    static RuntimeException refusalOf(SQLException e, ErrorReader errors) {
        return errors.wholeComplaint(e)
                .<RuntimeException>map(complaint -> new AmbitException(complaint.sqlState(), complaint.message()))
                .orElseGet(() -> new Failure(e));
    }

    /** Whether the account may read one column. */
    record Privilege(List<String> table, String column, boolean isGranted) {}

    /** A schema's tables and views, by name. */
    Map<String, StoredTable> tables(String schema);

    /** One of those tables, with what is too slow to read for all of them. Only a model's own tables need that. */
    default StoredTable completed(StoredTable table) {
        return table;
    }

    /** Empty unless the table is a view. */
    Optional<ViewQuery> queryOf(StoredTable table);

    /** The search path that queries on columns of these types need. */
    default List<String> searchPathFor(Collection<StoredType> types) {
        return List.of();
    }

    /**
     * Throws if one of the functions cannot be allowed.
     *
     * @param functions the model's additions to the allowlist, which count as in {@code schema} unless they name another
     */
    SourceProfile profile(List<String> searchPath, String schema, List<String> functions);

    SchemaProbe probe(Collection<List<String>> tables);

    /** Applies to each {@link #describe} that follows. */
    default void useSearchPath(List<String> searchPath) {}

    /** The columns of a statement, which is not run. A fault in it is thrown as an {@link AmbitException} in the source's words. */
    List<ResultColumn> describe(String sql, List<String> labels);

    /** How the account could write any of these tables, if it could. */
    Optional<String> powerToWrite(Collection<List<String>> tables);

    /** What the account may read, for each column of every table that is not the database's own. */
    List<Privilege> privileges();

    /** The tables that these queries name, with {@code schema} as the default. It gives none if a query is broken. */
    ColumnGrants tablesNamedBy(List<String> queries, String schema);

    /** The tables on which the source has row security of its own. */
    default Set<List<String>> tablesWithRowSecurity() {
        return Set.of();
    }

    /** Partitions, and other tables whose rows show in a parent too. */
    default Set<List<String>> tablesThatAreParts() {
        return Set.of();
    }

    /** By table, the foreign keys that any of its parts declares. They need not hold for all its rows, and may name a column that only the part has. */
    default Map<List<String>, List<StoredTable.ForeignKey>> foreignKeysOfParts() {
        return Map.of();
    }

    /**
     * The beginnings of the values in a table's first rows, by column. Only wanted columns that hold text are read, and blank
     * values are left out. Empty if the table is slow, or the account may not read them.
     */
    Optional<Map<String, List<String>>> sample(StoredTable table, Predicate<String> wanted);
}
