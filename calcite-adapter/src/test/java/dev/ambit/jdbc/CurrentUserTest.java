package dev.ambit.jdbc;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.Ambit;
import dev.ambit.AmbitUser;
import dev.ambit.Directory;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class CurrentUserTest {
    private static final Office OFFICE = new Office();

    interface NoteMapper {
        @Select("SELECT id FROM note WHERE id >= #{least} ORDER BY id")
        List<Integer> from(int least);
    }

    @AutoClose
    private final Ambit ambit = OFFICE.model().open();

    private final AtomicReference<AmbitUser> current = new AtomicReference<>();
    private final DataSource governed = ambit.asDataSource(() -> Optional.ofNullable(current.get()));

    @Test
    void springAnswersEachUserInAndOutOfATransaction() {
        JdbcTemplate spring = new JdbcTemplate(governed);
        Supplier<List<Integer>> notes =
                () -> spring.queryForList("SELECT id FROM note WHERE id >= ? ORDER BY id", Integer.class, 1);
        TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(governed));
        transaction.setReadOnly(true);

        assertEachGetsTheirOwn(notes);
        assertEachGetsTheirOwn(() -> transaction.execute(status -> notes.get()));
        current.set(AmbitUser.named("head"));
        assertThatThrownBy(() -> spring.queryForList("TABLE person")).isInstanceOf(BadSqlGrammarException.class);
    }

    @Test
    void myBatisAnswersEachUser() {
        Configuration configuration =
                new Configuration(new Environment("ambit", new JdbcTransactionFactory(), governed));
        configuration.addMapper(NoteMapper.class);
        SqlSessionFactory sessions = new SqlSessionFactoryBuilder().build(configuration);

        assertEachGetsTheirOwn(() -> {
            try (SqlSession session = sessions.openSession()) {
                return session.getMapper(NoteMapper.class).from(1);
            }
        });
    }

    @Test
    void jooqAnswersEachUser() {
        DSLContext jooq = DSL.using(governed, SQLDialect.POSTGRES);
        Field<Integer> id = DSL.field(DSL.name("note", "id"), Integer.class);

        assertEachGetsTheirOwn(() -> jooq.select(id)
                .from(DSL.name("public", "note"))
                .where(id.ge(1))
                .orderBy(id)
                .limit(10)
                .fetch(id));
    }

    @Test
    void nobodyAndAStrangerGetNoConnection() {
        assertThatThrownBy(governed::getConnection)
                .isInstanceOf(SQLInvalidAuthorizationSpecException.class)
                .hasMessageContaining("there is no current user");
        assertSqlState("0A000", () -> governed.getConnection("root", ""));
        assertSqlState("28000", ambit.asDataSource(() -> {
            throw new IllegalStateException("not signed in");
        })::getConnection);

        current.set(AmbitUser.named("stranger"));
        assertSqlState("28000", governed::getConnection);
    }

    @Test
    void aConnectionFollowsItsUsersRolesAndRefusesANamesake() throws SQLException {
        current.set(ann("east", "2"));
        try (Connection connection = governed.getConnection();
                PreparedStatement notes = connection.prepareStatement(Office.NOTES)) {
            assertThat(connection.getMetaData().getUserName()).isEqualTo("ann");
            assertThat(rows(notes.executeQuery())).containsExactly("2");

            current.set(ann("east", "3"));
            assertThat(rows(notes.executeQuery())).containsExactly("3");

            current.set(ann("west", "3"));
            assertSqlState("28000", notes::executeQuery);
            assertSqlState("28000", () -> connection.getMetaData().getTables(null, null, null, null));
        }
    }

    @Test
    void hikariCannotHandAConnectionToTheNextUser() throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSource(governed);
            pool.setMaximumPoolSize(1);
            assertServesOnlyItsFirstUser(pool);
        }
    }

    @Test
    void druidCannotHandAConnectionToTheNextUser() throws SQLException {
        try (DruidDataSource pool = new DruidDataSource()) {
            pool.setUrl("jdbc:ambit:");
            // Druid takes no DataSource, so a host would have to pass it off as a driver.
            pool.setDriver(new org.postgresql.Driver() {
                @Override
                public Connection connect(String url, Properties info) throws SQLException {
                    return governed.getConnection();
                }
            });
            pool.setInitialSize(1);
            pool.setMaxActive(1);
            pool.setTestWhileIdle(false);
            pool.setPoolPreparedStatements(true);
            assertServesOnlyItsFirstUser(pool);
        }
    }

    private void assertServesOnlyItsFirstUser(DataSource pool) throws SQLException {
        current.set(AmbitUser.named("root"));
        assertThat(notes(pool)).hasSize(4);

        current.set(AmbitUser.named("clerk"));
        assertThatThrownBy(() -> notes(pool)).hasMessageContaining("opened for another user");
        current.set(null);
        assertThatThrownBy(() -> notes(pool)).hasMessageContaining("there is no current user");
    }

    private void assertEachGetsTheirOwn(Supplier<List<Integer>> notes) {
        current.set(AmbitUser.named("head"));
        assertThat(notes.get()).containsExactly(2, 3);
        current.set(ann("east", "4"));
        assertThat(notes.get()).containsExactly(4);
        current.set(null);
        assertThatThrownBy(notes::get).hasStackTraceContaining("there is no current user");
    }

    private static List<String> notes(DataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(Office.NOTES)) {
            return rows(statement.executeQuery());
        }
    }

    private static AmbitUser ann(String tenant, String department) {
        return AmbitUser.resolved(
                "ann",
                new Directory.Account("9", Map.of("staff", "DEPT"), List.of(department), Map.of("tenant", tenant)));
    }
}
