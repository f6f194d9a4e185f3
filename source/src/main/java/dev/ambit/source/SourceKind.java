package dev.ambit.source;

import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One kind of database. Its module names the implementation under {@code META-INF/services}. Thread-safe. */
public interface SourceKind {
    /** As people know it, such as "PostgreSQL". */
    String name();

    /** A JDBC URL with placeholders, for a hint. */
    String urlForm();

    /** The schema of a model that names none, if there is one. The URL is one that this kind accepts, or empty if a host connects. */
    Optional<String> defaultSchema(String url);

    /** A schema's name in the one form that its tables have, if a person can write it in several. */
    default String schemaNamed(String url, String written) {
        return written;
    }

    /** Whether the source's own history shows the values of a statement's parameters, so that no secret can be one. */
    default boolean recordsParameters() {
        return false;
    }

    default boolean hasIndexes() {
        return true;
    }

    /** Whether this is a well-formed JDBC URL of this kind. */
    boolean accepts(String url);

    /** Whether a URL that this kind accepts has a password in it. */
    boolean holdsPassword(String url);

    /** Whether the connection is one of this kind's driver. */
    boolean drives(Connection connection) throws SQLException;

    /** It connects only when it is first used. */
    Database connect(String url, @Nullable String username, @Nullable String password);

    /** Borrows a host's connections, and leaves each as it was found. */
    Database borrow(DataSource dataSource);

    Dialect dialect();

    ValueCodec values();

    RollupSpelling rollups();

    /** The SQL that makes the account {@link ColumnGrants#READER} with these grants and no others, a statement to a line. */
    List<String> readerScript(ColumnGrants grants);
}
