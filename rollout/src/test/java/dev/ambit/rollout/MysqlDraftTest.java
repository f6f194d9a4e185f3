package dev.ambit.rollout;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static dev.ambit.rollout.DraftedDatabase.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.source.catalog.ColumnGrants;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code init} drafts on MySQL works as it is, for an account with no more than the grants that it proposes. */
class MysqlDraftTest {
    private final Mysql server = Mysql.shared();

    @TempDir
    private Path folder;

    @Test
    void eachOfRuoYisScopesGetsItsRows() throws IOException {
        try (Ambit ambit = draft("ruoyi-mysql.sql")) {
            Map.of("root", "1,2,3,4", "custom", "1,4", "dept", "2", "below", "2,3", "self", "3")
                    .forEach((user, ids) ->
                            assertThat(ids(ambit, user, "contract")).as(user).isEqualTo(ids));
            assertThat(
                            rows(
                                    ambit,
                                    "self",
                                    "SELECT * FROM sys_user u WHERE user_id + 1 > (SELECT 0 FROM sys_user v WHERE v.user_id = u.user_id)"))
                    .hasSize(1);
            assertThat(ids(ambit, "self", "visit")).isEqualTo("1");
            assertThat(rows(ambit, "self", "SELECT COUNT(*) FROM sys_dict_data"))
                    .containsExactly("2");
            assertThat(rows(ambit, "root", "SELECT `password`, phonenumber FROM sys_user LIMIT 0, 1"))
                    .containsExactly("******|100****01");
            assertRefused(SqlState.UNKNOWN_CALLER, "gone", () -> ambit.query("gone", "SELECT 1"));
        }
    }

    @Test
    void aBitMarksDeletedRowsAndTenantsStayApart() throws IOException {
        try (Ambit ambit = draft("ruoyi-pro-mysql.sql")) {
            Map.of("root", "1,2,4", "custom", "2,4", "lapsed", "1", "boss", "8", "boss@2", "8")
                    .forEach((user, ids) ->
                            assertThat(ids(ambit, user, "contract")).as(user).isEqualTo(ids));
            assertRefused(SqlState.UNKNOWN_CALLER, "gone", () -> ambit.query("gone", "SELECT 1"));
        }
    }

    private static String ids(Ambit ambit, String user, String table) {
        return String.join(",", rows(ambit, user, "SELECT id FROM " + table + " ORDER BY id"));
    }

    /** Accounts belong to the whole server, so the proposed one gets a name of its own. */
    private Ambit draft(String file) throws IOException {
        String database = server.create(script(file));
        String owner = server.newName();
        String reader = server.newName();
        server.execute(database, "CREATE USER " + owner + "; GRANT ALL ON * TO " + owner);
        Path model = folder.resolve("model.json");
        Draft.Outcome outcome = Draft.write(
                new DraftRequest(
                        server.url(database), owner, List.of(), model, List.of(), List.of(), List.of(), List.of()),
                Map.of(),
                line -> {});
        server.execute("", String.join("\n", outcome.roleSql()).replace(ColumnGrants.READER, reader));
        return Ambit.open(ModelDraft.of(model)
                .withText("source.username", reader)
                .withText("source.password", "choose one")
                .writeTo(model));
    }
}
