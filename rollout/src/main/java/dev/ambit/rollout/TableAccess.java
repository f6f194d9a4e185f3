package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.ambit.core.Engine;
import dev.ambit.core.User;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Caller;
import dev.ambit.policy.TablePolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What one user sees of one table, in words.
 *
 * @param rows which rows; empty text if the table does not exist for them
 * @param why the roles and the scope behind that
 * @param columns for each column that exists for them, "clear" or how it is masked
 * @param basis the SQL and the values that choose the rows, which can change while the words stay
 */
record TableAccess(String sqlName, String rows, String why, Map<String, String> columns, String basis) {
    static final String CLEAR = "clear";
    static final TableAccess NOTHING = new TableAccess("", "", "it is not in the model", Map.of(), "");

    boolean exists() {
        return !rows.isEmpty();
    }

    /** By the model's name for each table and view. Empty for a user who is unknown or disabled. */
    static Map<String, TableAccess> allOf(Engine engine, String user) {
        Caller caller = callerOf(engine, user).orElse(null);
        if (caller == null) {
            return Map.of();
        }
        AccessWords words = new AccessWords(engine.policy().policies().accessOf(caller), caller);
        Map<List<String>, VisibleTable> visible = Maps.uniqueIndex(
                engine.visibleTo(new User.Named(user)).tables(), table -> List.of(table.schema(), table.name()));
        Map<String, TableAccess> tables = new LinkedHashMap<>();
        for (TablePolicy table : engine.policy().policies().tables()) {
            VisibleTable seen = visible.get(table.stored().getQualifiedName());
            tables.put(
                    table.name(),
                    seen == null
                            ? new TableAccess(
                                    "",
                                    "",
                                    "it is granted only to " + AccessWords.sorted(requireNonNull(table.grantedTo())),
                                    Map.of(),
                                    "")
                            : new TableAccess(
                                    seen.sqlName(),
                                    words.rows(table),
                                    words.why(table),
                                    columns(seen, column -> words.column(table, column.name())),
                                    basis(engine, caller, seen)));
        }
        engine.model().policy().semantics().views().forEach((name, view) -> {
            VisibleTable seen = visible.get(List.of(engine.model().policy().schema(), name));
            tables.put(
                    name,
                    seen == null
                            ? new TableAccess(
                                    "",
                                    "",
                                    "this view, or a table that it reads, is granted only to other roles",
                                    Map.of(),
                                    "")
                            : new TableAccess(
                                    seen.sqlName(),
                                    "those of " + view.sql().replaceAll("\\s+", " "),
                                    "it is a view, inside which each table's policy applies"
                                            + (view.sees().isEmpty()
                                                    ? ""
                                                    : ", but it sees " + AccessWords.sorted(view.sees()))
                                            + (view.allRowsOf().isEmpty()
                                                    ? ""
                                                    : ", but it has all rows of "
                                                            + AccessWords.sorted(view.allRowsOf())),
                                    columns(seen, column -> column.masked() ? "masked" : CLEAR),
                                    basis(engine, caller, seen)));
        });
        return tables;
    }

    /** Empty for a user who is unknown or disabled. */
    static Optional<Caller> callerOf(Engine engine, String user) {
        try {
            return Optional.of(engine.users().caller(user));
        } catch (AmbitException e) {
            if (e.sqlState().equals(SqlState.UNKNOWN_CALLER)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static String basis(Engine engine, Caller caller, VisibleTable table) {
        try {
            return engine.policy().rowsStatement(caller, table.sqlName());
        } catch (AmbitException e) {
            return e.reason();
        }
    }

    private static Map<String, String> columns(VisibleTable table, Function<VisibleTable.Column, String> state) {
        Map<String, String> columns = new LinkedHashMap<>();
        table.columns().forEach(column -> columns.put(column.name(), state.apply(column)));
        return columns;
    }
}
