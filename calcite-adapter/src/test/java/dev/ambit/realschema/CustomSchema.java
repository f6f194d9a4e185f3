package dev.ambit.realschema;

import dev.ambit.Ambit;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A database of a test's own. Its user "member" has the role staff and the department 2, and "root" is an admin who sees all. */
final class CustomSchema {
    private final Office office = new Office();

    CustomSchema(String script) {
        office.execute(script);
    }

    void execute(String sql) {
        office.execute(sql);
    }

    ModelDraft model(String tables) {
        return office.model().with("tables", "{" + tables + "}");
    }

    Ambit open(String tables) {
        return model(tables).open();
    }

    /** PostgreSQL's own answer, on all the data. */
    List<String> ask(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(office.url(), office.role(), "")) {
            return Answers.rows(connection, sql);
        }
    }

    /** The rows, or the error with all its text. */
    static String outcome(Ambit ambit, String sql, Object... parameters) {
        return outcomeAs("member", ambit, sql, parameters);
    }

    static String outcomeAs(String user, Ambit ambit, String sql, Object... parameters) {
        try {
            return Answers.rows(ambit, user, sql, parameters).toString();
        } catch (AmbitException e) {
            return e.sqlState() + " " + e.getMessage();
        }
    }

    /** Whether a condition on this column stands inside the fence, where it can use an index. */
    static boolean isInsideFence(Ambit ambit, String sql, String column) {
        String sent = ambit.explain("member", sql).sentSql();
        return sent.matches(".*WHERE.*\\.\"" + column + "\" = .* OFFSET '0'.*") || !sent.contains("OFFSET '0'");
    }
}
