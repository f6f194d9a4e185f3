package dev.ambit.mysql.connect;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.HikariPools;
import dev.ambit.source.run.SessionSettings;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to reach a server as the model's account, with the settings under which every statement runs. */
public record MysqlAccount(
        String url, @Nullable String username, @Nullable String password) {
    /** The first group is all up to the database, the second is the database, and the third the options. */
    private static final Pattern URL =
            Pattern.compile("jdbc:(?:mysql|mariadb):((?:\\w+:)?//[^/?]+)(?:/([^?]*))?(?:\\?(.*))?");

    /** These follow the URL's own options, and so replace them. */
    private static final String PINNED_OPTIONS =
            "allowLocalInfile=false&allowMultiQueries=false&useServerPrepStmts=false&useBulkStmts=false&dumpQueriesOnException=false"
                    + "&tinyInt1isBit=false&transformedBitIsBoolean=true&yearIsDateType=false&jdbcCompliantTruncation=false&autocommit=true&defaultFetchSize=0&createDatabaseIfNotExist=false";

    /** Of the server's {@code sql_mode}, only these stay. The others change how text is read, and Ambit reads it in one way. */
    private static final List<String> KEPT_MODES = List.of(
            "ONLY_FULL_GROUP_BY",
            "STRICT_TRANS_TABLES",
            "STRICT_ALL_TABLES",
            "NO_ZERO_IN_DATE",
            "NO_ZERO_DATE",
            "ALLOW_INVALID_DATES",
            "ERROR_FOR_DIVISION_BY_ZERO",
            "NO_UNSIGNED_SUBTRACTION",
            "TIME_TRUNCATE_FRACTIONAL",
            "TIME_ROUND_FRACTIONAL");

    private static final int LONGEST_CONCATENATION = 16 << 20;

    public static boolean isUrl(String url) {
        return URL.matcher(url).matches();
    }

    public static Optional<String> databaseOf(String url) {
        Matcher parts = URL.matcher(url);
        return parts.matches() ? Optional.ofNullable(parts.group(2)).filter(name -> !name.isEmpty()) : Optional.empty();
    }

    /** A connection of its own, for reading the catalog. */
    public Connection connect(SessionSettings session) throws SQLException {
        try {
            Connection connection =
                    requireNonNull(new org.mariadb.jdbc.Driver().connect(driverUrl(), properties(session)));
            pin(connection, session);
            return connection;
        } catch (SQLException e) {
            throw MysqlErrors.ofConnecting(e);
        }
    }

    public ConnectionPool pool(SessionSettings session, int size) {
        return new MysqlPool(
                session,
                HikariPools.open(org.mariadb.jdbc.Driver.class, driverUrl(), properties(session), session, size));
    }

    /**
     * Each server skips the comment that is meant for the other. MySQL's "duplicate weedout" is off, since under an outer join it takes rows for
     * duplicates that are none, and which it loses depends on hidden rows. The writer counts on its merging of derived tables.
     */
    static void pin(Connection connection, SessionSettings session) throws SQLException {
        long seconds = session.timeout().toSeconds();

        try (Statement statement = connection.createStatement()) {
            statement.execute("SET SESSION " + sqlMode()
                    + ", sql_select_limit = 18446744073709551615, sql_auto_is_null = 0, sql_notes = 0,"
                    + " group_concat_max_len = " + LONGEST_CONCATENATION
                    + ", lock_wait_timeout = " + seconds
                    + ", net_write_timeout = " + Math.max(60, 2 * seconds) + " /*M! , max_error_count = "
                    + Warnings.MOST + ", max_statement_time = " + seconds
                    + " */ /*!80000 , optimizer_switch = 'duplicateweedout=off,derived_merge=on', max_execution_time = "
                    + 1000 * seconds + " */");
            statement.execute("SET SESSION TRANSACTION READ ONLY");
            if (!session.searchPath().isEmpty()) {
                statement.execute(
                        "USE " + MysqlQuoting.identifier(session.searchPath().get(0)));
            }
        }
    }

    private String driverUrl() {
        Matcher parts = URL.matcher(url);
        checkArgument(parts.matches());
        return "jdbc:mariadb:" + parts.group(1) + "/" + requireNonNullElse(parts.group(2), "") + "?"
                + (parts.group(3) == null ? "" : parts.group(3) + "&") + PINNED_OPTIONS;
    }

    /** The URL may set any of these otherwise. */
    private Properties properties(SessionSettings session) {
        Properties properties = new Properties();
        Optional.ofNullable(username).ifPresent(name -> properties.setProperty("user", name));
        Optional.ofNullable(password).ifPresent(secret -> properties.setProperty("password", secret));
        properties.setProperty(
                "connectTimeout", Long.toString(session.longestWait().toMillis()));
        properties.setProperty(
                "socketTimeout", Long.toString(session.socketTimeout().toMillis()));
        // MySQL's usual sign-in needs this without TLS.
        properties.setProperty("allowPublicKeyRetrieval", "true");
        return properties;
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "MysqlAccount " + username;
    }

    /** The assignment that leaves a session only the modes that are kept. */
    public static String sqlMode() {
        return KEPT_MODES.stream()
                .map(mode -> "IF(FIND_IN_SET('" + mode + "', @@sql_mode), '" + mode + "', NULL)")
                .collect(Collectors.joining(", ", "sql_mode = CONCAT_WS(',', ", ")"));
    }
}
