package dev.ambit.source;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.SourceErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import javax.sql.DataSource;

/** The kinds of database on the class path. */
public final class SourceKinds {
    private static final List<SourceKind> ALL =
            ServiceLoader.load(SourceKind.class, SourceKind.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private SourceKinds() {}

    public static Optional<SourceKind> ofUrl(String url) {
        return ALL.stream().filter(kind -> kind.accepts(url)).findFirst();
    }

    /** The kind of database behind a host's connections. It borrows one to tell. */
    public static SourceKind of(DataSource dataSource) {
        try (Connection connection = dataSource.getConnection()) {
            for (SourceKind kind : ALL) {
                if (kind.drives(connection)) {
                    return kind;
                }
            }
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
        throw new AmbitException(
                SqlState.BAD_MODEL, "the host's DataSource does not give connections of the driver for " + names());
    }

    /** The refusal of a host's connections to a kind of database that cannot use them. */
    public static AmbitException ownConnectionsOnly(SourceKind kind) {
        return new AmbitException(SqlState.UNSUPPORTED, "Ambit cannot borrow a host's connections to " + kind.name())
                .withHint("Leave out the DataSource, and give the model a source.url and a read-only account.");
    }

    /** The names of all kinds, for a message. */
    public static String names() {
        return either(SourceKind::name);
    }

    /** The shape of each kind's JDBC URL, for a hint. */
    public static String urlForms() {
        return either(SourceKind::urlForm);
    }

    private static String either(Function<SourceKind, String> words) {
        checkState(!ALL.isEmpty(), "no database module of Ambit is on the class path");
        return ALL.stream().map(words).collect(joining(", ")).replaceFirst(", ([^,]*)$", " or $1");
    }
}
