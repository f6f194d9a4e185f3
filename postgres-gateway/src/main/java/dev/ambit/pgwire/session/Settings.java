package dev.ambit.pgwire.session;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.catalog.Client;
import dev.ambit.postgres.grammar.Quoting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One connection's settings at one moment. Only the time zone, the isolation level and a shorter time limit bear on the source. */
public record Settings(ImmutableMap<String, String> values, String schema) {
    static final String ISOLATION = "transaction_isolation";
    static final String DEFAULT_ISOLATION = "default_transaction_isolation";

    public static final Settings NONE = new Settings(ImmutableMap.of(), "");

    /** Clients follow these without asking. */
    private static final Set<String> REPORTED = Set.of(
            "application_name",
            "client_encoding",
            "DateStyle",
            "default_transaction_read_only",
            "in_hot_standby",
            "integer_datetimes",
            "IntervalStyle",
            "is_superuser",
            "server_encoding",
            "server_version",
            "session_authorization",
            "standard_conforming_strings",
            Client.TIME_ZONE);

    private static final List<String> QUIET = List.of("warning", "error");
    private static final Map<String, Long> MILLIS =
            Map.of("", 1L, "ms", 1L, "s", 1000L, "min", 60_000L, "h", 3_600_000L);
    private static final Pattern DURATION = Pattern.compile("([0-9]{1,9}) *(|ms|s|min|h)");
    private static final int LONGEST_NAME = 63;

    /** {@code source} is what the source reports of itself. */
    public static Settings usual(String user, String schema, Map<String, String> source) {
        Matcher version =
                Pattern.compile("([0-9]+)\\.?([0-9]*).*").matcher(requireNonNull(source.get("server_version")));
        checkState(version.matches());
        int minor = Integer.parseInt("0" + version.group(2));
        return new Settings(
                ImmutableMap.<String, String>builder()
                        .putAll(source)
                        .put("server_version", version.group(1) + "." + minor + " (Ambit)")
                        .put(
                                "server_version_num",
                                Integer.toString(Integer.parseInt(version.group(1)) * 10_000 + minor))
                        .put("application_name", "")
                        .put("client_encoding", "UTF8")
                        .put("client_min_messages", "notice")
                        .put("default_table_access_method", "heap")
                        .put("default_tablespace", "")
                        .put("default_transaction_deferrable", "off")
                        .put(DEFAULT_ISOLATION, "read committed")
                        .put("default_transaction_read_only", "on")
                        .put("escape_string_warning", "on")
                        .put("extra_float_digits", "1")
                        .put("idle_in_transaction_session_timeout", "0")
                        .put("idle_session_timeout", "0")
                        .put("in_hot_standby", "off")
                        .put("integer_datetimes", "on")
                        .put("is_superuser", "off")
                        .put("jit", "off")
                        .put("lock_timeout", "0")
                        .put("max_identifier_length", Integer.toString(LONGEST_NAME))
                        .put("max_index_keys", "32")
                        .put("role", "none")
                        .put("row_security", "on")
                        .put(Client.SEARCH_PATH, Quoting.identifierIfNeeded(schema))
                        .put("server_encoding", "UTF8")
                        .put("session_authorization", user)
                        .put("standard_conforming_strings", "on")
                        .put("statement_timeout", "0")
                        .put("synchronize_seqscans", "on")
                        .put("transaction_deferrable", "off")
                        .put(ISOLATION, "read committed")
                        .put("transaction_read_only", "on")
                        .put("transaction_timeout", "0")
                        .buildKeepingLast(),
                schema);
    }

    /** Its name as PostgreSQL spells it, and its value. */
    public Map.Entry<String, String> get(String name) {
        return values.entrySet().stream()
                .filter(setting -> Ascii.equalsIgnoreCase(setting.getKey(), name))
                .findFirst()
                .orElseThrow(() -> new AmbitException(
                                SqlState.UNKNOWN_OBJECT,
                                "unrecognized configuration parameter \"" + Ascii.truncate(name, LONGEST_NAME, "...")
                                        + "\"")
                        .withHint("SHOW ALL lists those that Ambit has."));
    }

    /** A value that Ambit could not honour is refused. {@code zones} gives the source's spelling of a zone that it knows. */
    public Settings with(String name, String value, Function<String, Optional<String>> zones) {
        String key = get(name).getKey();
        String present = get(name).getValue();
        String plain = Ascii.toLowerCase(value);
        Optional<String> accepted = value.equals(present)
                ? Optional.of(value)
                : switch (key) {
                    case Client.TIME_ZONE -> zones.apply(value);
                    case "application_name" ->
                        Optional.of(Ascii.truncate(value.replaceAll("[^ -~]", "?"), LONGEST_NAME, ""));
                    case "client_encoding" ->
                        plain.replaceAll("[^a-z0-9]", "").matches("utf8|unicode")
                                ? Optional.of("UTF8")
                                : only(plain.equals("sql_ascii"), "SQL_ASCII");
                    case "client_min_messages" ->
                        only(QUIET.contains(plain) || plain.matches("notice|info|log|debug[1-5]?"), plain);
                    case "DateStyle" -> only(words(Ascii.toLowerCase(present)).containsAll(words(plain)), present);
                    // All of these give the shortest text that is exact.
                    case "extra_float_digits" -> only(plain.matches("[123]"), plain);
                    case Client.SEARCH_PATH -> searchPath(value);
                    case ISOLATION, DEFAULT_ISOLATION -> isolation(plain);
                    // These change nothing here.
                    case "escape_string_warning", "jit", "row_security", "synchronize_seqscans" ->
                        only(plain.matches("on|off|true|false"), plain.matches("on|true") ? "on" : "off");
                    case "statement_timeout",
                            "transaction_timeout",
                            "lock_timeout",
                            "idle_in_transaction_session_timeout",
                            "idle_session_timeout" ->
                        only(DURATION.matcher(plain).matches(), plain);
                    default -> only(Ascii.equalsIgnoreCase(plain.replaceFirst("^true$", "on"), present), present);
                };
        return new Settings(
                ImmutableMap.<String, String>builder()
                        .putAll(values)
                        .put(
                                key,
                                accepted.orElseThrow(() -> new AmbitException(
                                                SqlState.BAD_ARGUMENT,
                                                "\"" + key + "\" cannot be set to \""
                                                        + Ascii.truncate(value, LONGEST_NAME, "...") + "\"")
                                        .withHint("It is \"" + present + "\".")))
                        .buildKeepingLast(),
                schema);
    }

    public boolean wantsNotices() {
        return !QUIET.contains(values.get("client_min_messages"));
    }

    /** Rounded up; 0 if the client has set none. */
    public int timeoutSeconds() {
        return Ints.saturatedCast((duration("statement_timeout").toMillis() + 999) / 1000);
    }

    /** Zero if the client has set none. */
    Duration transactionTimeout() {
        return duration("transaction_timeout");
    }

    boolean isRepeatable() {
        return "repeatable read".equals(values.get(ISOLATION));
    }

    /** As a new transaction has them. */
    Settings afresh() {
        String level = requireNonNull(values.get(DEFAULT_ISOLATION));
        return level.equals(values.get(ISOLATION)) ? this : withIsolation(level);
    }

    Settings withIsolation(String level) {
        return with(ISOLATION, level, zone -> Optional.empty());
    }

    /** Of those that clients follow. */
    public void forEachChangeSince(Settings earlier, BiConsumer<String, String> action) {
        if (!equals(earlier)) {
            Maps.filterEntries(
                            values,
                            setting -> REPORTED.contains(setting.getKey())
                                    && !setting.getValue().equals(earlier.values.get(setting.getKey())))
                    .forEach(action);
        }
    }

    private Duration duration(String name) {
        Matcher duration = DURATION.matcher(requireNonNull(values.get(name)));
        checkState(duration.matches());
        return Duration.ofMillis(Long.parseLong(duration.group(1)) * requireNonNull(MILLIS.get(duration.group(2))));
    }

    /** The model's schema is on it, or no schema but PostgreSQL's own. */
    private Optional<String> searchPath(String value) {
        List<String> own = words(value).stream()
                .filter(each -> !each.matches("\\$user|pg_catalog|pg_temp|"))
                .toList();
        if (own.isEmpty()) {
            return Optional.of(value.contains("pg_catalog") ? "pg_catalog" : "\"\"");
        }
        return only(own.equals(List.of(schema)), Quoting.identifierIfNeeded(schema));
    }

    private static Optional<String> isolation(String level) {
        if (level.equals("serializable")) {
            throw new AmbitException(SqlState.UNSUPPORTED, "SERIALIZABLE is not supported")
                    .withHint("Use REPEATABLE READ, which gives one snapshot.");
        }
        return only(level.matches("read (un)?committed|repeatable read"), level);
    }

    private static Optional<String> only(boolean isValid, String value) {
        return isValid ? Optional.of(value) : Optional.empty();
    }

    private static List<String> words(String list) {
        return Splitter.on(',').trimResults(CharMatcher.anyOf(" \"")).splitToList(list);
    }
}
