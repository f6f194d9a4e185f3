package dev.ambit.mysql.inspect;

import com.google.common.base.Ascii;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.mysql.bind.MysqlRules;
import dev.ambit.source.catalog.CatalogRow;
import dev.ambit.source.catalog.ClientSession;
import dev.ambit.source.catalog.Listing;
import dev.ambit.source.catalog.SourceProfile;
import dev.ambit.sql.bind.BindingRules;
import java.sql.Connection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one server understands. Nobody can add casts or operators to MySQL, so there is nothing to doubt. */
record MysqlProfile(String product, List<String> searchPath, MysqlRules.Peculiarities server) implements SourceProfile {
    /** Throws if the server is too old, or if one of the model's {@code functions} cannot be allowed. */
    static MysqlProfile read(Connection connection, List<String> searchPath, String schema, List<String> functions) {
        CatalogRow server = CatalogRow.query(
                        connection,
                        "SELECT VERSION(), @@lower_case_table_names, 0 /*M!101100 + 1 */ /*!80017 + 2 */",
                        List.of())
                .get(0);
        boolean isMariaDb = server.text(0).contains("MariaDB");
        // The fence rests on such comments, which a proxy might drop.
        if (server.number(2) != (isMariaDb ? 1 : 2)) {
            throw new AmbitException(
                            SqlState.BAD_MODEL,
                            "source: the server is " + server.text(0)
                                    + ", and Ambit needs MySQL 8.0.17 or MariaDB 10.11, or later")
                    .withHint("A proxy in between must pass comments on.");
        }
        Set<List<String>> allowed = functions.stream()
                .map(name -> storedFunction(connection, name, schema))
                .collect(Collectors.toUnmodifiableSet());
        return new MysqlProfile(
                (isMariaDb ? "MariaDB " : "MySQL ") + server.text(0).replaceFirst("(\\d+\\.\\d+).*", "$1"),
                searchPath,
                new MysqlRules.Peculiarities(isMariaDb, server.number(1) != 0, allowed));
    }

    @Override
    public List<String> doubts() {
        return List.of();
    }

    @Override
    public BindingRules.Factory rules() {
        return (binder, parsed) -> new MysqlRules(binder, server, List.of());
    }

    @Override
    public BindingRules.Factory rulesForCaller(
            List<SourceType> parameterTypes, Supplier<Listing> listing, @Nullable ClientSession client) {
        return (binder, parsed) -> new MysqlRules(binder, server, parameterTypes);
    }

    private static List<String> storedFunction(Connection connection, String given, String usualSchema) {
        int dot = given.indexOf('.');
        List<String> name =
                List.of(dot < 0 ? usualSchema : given.substring(0, dot), Ascii.toLowerCase(given.substring(dot + 1)));
        List<CatalogRow> found = CatalogRow.query(
                connection,
                "SELECT is_deterministic, sql_data_access, security_type FROM information_schema.routines"
                        + " WHERE routine_type = 'FUNCTION' AND routine_schema = ? AND routine_name = ?",
                name);
        if (found.isEmpty()) {
            throw new AmbitException(SqlState.BAD_MODEL, "functions: the account can run no stored function " + given);
        } else if (!found.get(0).text(0).equals("YES")
                || !found.get(0).text(1).matches("NO SQL|CONTAINS SQL")
                || !found.get(0).text(2).equals("INVOKER")) {
            throw new AmbitException(
                    SqlState.BAD_MODEL,
                    "functions: " + given + " must be DETERMINISTIC and SQL SECURITY INVOKER, and must read no data");
        }
        return name;
    }
}
