package dev.ambit.postgres.connect;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.run.SessionSettings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The statements that put a session's settings in force. */
public final class SettingsSql {
    private final SessionSettings session;

    SettingsSql(SessionSettings session) {
        this.session = session;
    }

    /** The value of {@code search_path}. Temporary objects come last, where they can shadow nothing. */
    public static String searchPath(List<String> schemas) {
        return (schemas.isEmpty()
                        ? "pg_catalog"
                        : schemas.stream().map(Quoting::identifierIfNeeded).collect(joining(", ")))
                + ", pg_temp";
    }

    /** Only for a session that is Ambit's for good. */
    String forConnection() {
        return select(settings("default_transaction_read_only").buildOrThrow(), false);
    }

    String forTransaction() {
        return select(settings("transaction_read_only").buildOrThrow(), true);
    }

    /**
     * For a session in which a pooler's other clients may have left any setting. All go back to the server's own, and
     * then to those with which the driver connects. The rollback that ends the transaction undoes the reset too.
     */
    String forPooledTransaction(String timeZone, String applicationName) {
        Map<String, String> settings = settings("transaction_read_only")
                .put("DateStyle", "ISO")
                .put("TimeZone", timeZone)
                .put("application_name", applicationName)
                .buildOrThrow();
        return "RESET ALL; RESET ROLE; SET LOCAL client_encoding = 'UTF8'; " + select(settings, true);
    }

    private ImmutableMap.Builder<String, String> settings(String readOnly) {
        return ImmutableMap.<String, String>builder()
                .put(readOnly, "on")
                .put("search_path", searchPath(session.searchPath()))
                .put("standard_conforming_strings", "on")
                .put("statement_timeout", Long.toString(session.timeout().toMillis()));
    }

    private static String select(Map<String, String> settings, boolean local) {
        return settings.entrySet().stream()
                .map(setting -> "pg_catalog.set_config('" + setting.getKey() + "', "
                        + Quoting.string(setting.getValue()) + ", " + local + ")")
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }
}
