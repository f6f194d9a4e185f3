package dev.ambit.policy.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.algebra.Mask;
import dev.ambit.policy.Caller;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.config.Lex;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.RelRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same rules govern a plan that stock Calcite parses, converts and runs. */
public class StockPlansTest {
    public static final class Person {
        public final int id;
        public final int dept;
        public final String phone;

        Person(int id, int dept, String phone) {
            this.id = id;
            this.dept = dept;
            this.phone = phone;
        }
    }

    public static final class Note {
        public final int author;
        public final String text;

        Note(int author, String text) {
            this.author = author;
            this.text = text;
        }
    }

    public static final class Office {
        public final Person[] people = {
            new Person(1, 10, "13800138001"), new Person(2, 10, "13900139002"), new Person(3, 20, "13700137003")
        };
        public final Note[] notes = {new Note(1, "a"), new Note(2, "b"), new Note(3, "c")};
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ALL  | boss  | SELECT phone FROM people WHERE id < 3 | 13800138001, 13900139002
        ALL  | staff | SELECT phone FROM people WHERE id < 3 | 138****01, 139****02
        ALL  | staff | SELECT count(*) FROM people WHERE phone = '13800138001' | 0
        ALL  | staff | SELECT text FROM notes | a, b, c
        DEPT | staff | SELECT text FROM notes | a, b
        SELF | staff | SELECT text FROM notes | b
        DEPT | staff | SELECT (SELECT max(id) FROM people) FROM notes WHERE author IN (SELECT id FROM people) | 2, 2
        SELF | staff | SELECT p.phone FROM people p JOIN notes n ON n.author = p.id | 139****02
        """)
    void filtersAndMasks(Scope scope, String role, String sql, String expected) throws Exception {
        Caller caller = new Caller("bo", "2", Map.of(role, scope), List.of("10"), Map.of());
        assertThat(String.join(", ", run(sql, caller))).isEqualTo(expected);
    }

    private static List<String> run(String sql, Caller caller) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:calcite:")) {
            SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
            FrameworkConfig config = Frameworks.newConfigBuilder()
                    .defaultSchema(root.add("office", new ReflectiveSchema(new Office())))
                    .parserConfig(SqlParser.config().withLex(Lex.JAVA))
                    .build();
            Planner planner = Frameworks.getPlanner(config);
            RelNode plan = planner.rel(planner.validate(planner.parse(sql))).project();
            RelNode governed = StockPlans.govern(plan, policies(plan), caller, "");
            List<String> values = new ArrayList<>();
            try (PreparedStatement statement =
                            connection.unwrap(RelRunner.class).prepareStatement(governed);
                    ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values.stream().sorted().toList();
        }
    }

    private static Policies policies(RelNode plan) {
        List<RelOptTable> scanned = RelOptUtil.findAllTables(plan);
        RelOptSchema schema = scanned.get(0).getRelOptSchema();
        return new Policies(List.of(
                new TablePolicy(
                        schema.getTableForMember(List.of("office", "people")),
                        new RowPolicy("dept", "id", null),
                        Set.of(),
                        Map.of("phone", new ColumnMask(Mask.Partial.PHONE, Set.of("boss"), false))),
                new TablePolicy(
                        schema.getTableForMember(List.of("office", "notes")),
                        new RowPolicy(null, null, new RowPolicy.Parent("author", "people", "id")),
                        Set.of(),
                        Map.of())));
    }
}
