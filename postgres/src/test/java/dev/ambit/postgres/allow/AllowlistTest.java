package dev.ambit.postgres.allow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Shop;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the table of names against what a real server says of them. */
class AllowlistTest {
    private static final Set<String> NAMES = Allowlist.standard().functionNames();

    @Test
    void onlyThoseListedAsVolatileAre() throws SQLException {
        assertThat(functionsWhere("provolatile = 'v'"))
                .isNotEmpty()
                .allMatch(name -> kindOf(name) == AllowedFunction.Kind.VOLATILE);
    }

    @Test
    void eachHasTheKindThatItIsListedAs() throws SQLException {
        assertThat(functionsWhere("proretset"))
                .isNotEmpty()
                .allMatch(name -> kindOf(name) == AllowedFunction.Kind.SET_RETURNING);
        assertThat(functionsWhere("prokind IN ('a', 'w')"))
                .isNotEmpty()
                .allMatch(name ->
                        kindOf(name) == AllowedFunction.Kind.AGGREGATE || kindOf(name) == AllowedFunction.Kind.WINDOW);
    }

    @Test
    void noneGivesAnObjectIdentifier() throws SQLException {
        // The binder casts this one to text.
        assertThat(functionsWhere("prorettype::regtype::text ~ '^(oid|reg.*)$' AND prorettype <> ALL (proargtypes)"))
                .containsExactly("pg_typeof");
    }

    @Test
    void thoseThatThePlannerMayRunOnStatisticsAreKnown() throws SQLException {
        assertThat(functionsWhere("prosupport::text ~ 'like|regex|starts_with|network|range|contain|match'"))
                .allMatch(Allowlist::isEstimated);
    }

    private static AllowedFunction.Kind kindOf(String name) {
        return Allowlist.standard().function(List.of(name)).kind();
    }

    private static List<String> functionsWhere(String condition) throws SQLException {
        try (Connection connection = Shop.shared().postgres().connect("postgres");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT DISTINCT proname FROM pg_proc WHERE " + condition)) {
            List<String> names = new ArrayList<>();
            while (rows.next()) {
                names.add(rows.getString(1));
            }
            return names.stream().filter(NAMES::contains).toList();
        }
    }
}
