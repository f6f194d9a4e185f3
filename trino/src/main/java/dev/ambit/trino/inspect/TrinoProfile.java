package dev.ambit.trino.inspect;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.catalog.CatalogRow;
import dev.ambit.source.catalog.ClientSession;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.Listing;
import dev.ambit.source.catalog.SourceProfile;
import dev.ambit.sql.bind.BindingRules;
import dev.ambit.trino.bind.TrinoRules;
import dev.ambit.trino.grammar.Catalogs;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.write.TrinoBarrier;
import java.sql.Connection;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one server understands. */
record TrinoProfile(String product, TrinoRules.Session server) implements SourceProfile {
    /** The oldest on which the barrier has been tried. */
    private static final int OLDEST = 434;

    private static final int DIVISION_BY_ZERO = 8;

    /** Without the barrier, the division meets the row that the first condition neither keeps nor, being NULL, rules out early. */
    private static final String FENCED =
            "SELECT count(*) FROM (SELECT n FROM (SELECT n FROM UNNEST(sequence(0, 9)) t(n) WHERE nullif(n, 0) > 0), "
                    + TrinoBarrier.FENCE + ") WHERE 9 / " + TrinoBarrier.anchor("n") + " > 0";

    /** Throws if the barrier does not hold on this server, or if one of the model's {@code functions} cannot be allowed. */
    static TrinoProfile read(Connection connection, Catalogs catalogs, List<String> functions) {
        CatalogRow server = CatalogRow.query(connection, "SELECT version(), current_timezone()", List.of())
                .get(0);
        Integer version = Ints.tryParse(server.text(0).replaceFirst("\\D.*", ""));
        if (version != null && version < OLDEST) {
            throw new AmbitException(
                    SqlState.BAD_MODEL,
                    "source: the server is Trino " + server.text(0) + ", and Ambit needs " + OLDEST + " or later");
        } else if (dividesByZero(connection, FENCED)
                || !dividesByZero(connection, "WITH g AS (" + TrinoBarrier.gate("abs(1) / 0") + ") SELECT 1")) {
            throw new AmbitException(
                    SqlState.BAD_MODEL,
                    "source: Trino " + server.text(0) + " plans in a way that could let an error show a hidden row");
        }
        Set<List<String>> added =
                functions.stream().map(name -> addedFunction(connection, name)).collect(Collectors.toUnmodifiableSet());
        return new TrinoProfile(
                "Trino " + server.text(0),
                new TrinoRules.Session(
                        catalogs, ZoneId.of(server.text(1)).getRules().isFixedOffset(), added));
    }

    @Override
    public List<String> searchPath() {
        return List.of();
    }

    @Override
    public List<String> doubts() {
        return List.of();
    }

    @Override
    public BindingRules.Factory rules() {
        return (binder, parsed) -> new TrinoRules(binder, server, List.of(), false);
    }

    /** Trino does not tell in which schema a view was made, and so what a short name in it means. */
    @Override
    public BindingRules.Factory rulesForViews() {
        return (binder, parsed) -> new TrinoRules(binder, server, List.of(), true);
    }

    @Override
    public BindingRules.Factory rulesForCaller(
            List<SourceType> parameterTypes, Supplier<Listing> listing, @Nullable ClientSession client) {
        return (binder, parsed) -> new TrinoRules(binder, server, parameterTypes, false);
    }

    private static boolean dividesByZero(Connection connection, String sql) {
        try {
            CatalogRow.query(connection, sql, List.of());
            return false;
        } catch (Inspector.Failure e) {
            if (e.failure().getErrorCode() != DIVISION_BY_ZERO) {
                throw e;
            }
            return true;
        }
    }

    /** One of a plugin's, or with {@code catalog.schema.} first a routine that is stored there. Neither can read a table. */
    private static List<String> addedFunction(Connection connection, String given) {
        List<String> name = Splitter.on('.').splitToList(given.toLowerCase(Locale.ROOT));
        String own = name.get(name.size() - 1);
        String place = name.size() == 3
                ? " FROM " + TrinoQuoting.identifier(name.get(0)) + "." + TrinoQuoting.identifier(name.get(1))
                : "";
        List<CatalogRow> found = name.size() == 2 || name.size() > 3
                ? List.of()
                : CatalogRow.query(connection, "SHOW FUNCTIONS" + place, List.of()).stream()
                        .filter(row -> row.text(0).equalsIgnoreCase(own))
                        .toList();
        if (found.isEmpty()) {
            throw new AmbitException(SqlState.BAD_MODEL, "functions: Trino has no function " + given)
                    .withHint("Write a stored one as catalog.schema.name.");
        } else if (!found.stream()
                .allMatch(row -> row.text(3).equals("scalar") && row.text(4).equals("true"))) {
            throw new AmbitException(SqlState.BAD_MODEL, "functions: " + given + " must be scalar and deterministic");
        }
        return name;
    }
}
