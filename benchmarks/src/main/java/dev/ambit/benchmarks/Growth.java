package dev.ambit.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import dev.ambit.Ambit;
import dev.ambit.demo.Shop;
import dev.ambit.policy.DepartmentTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How Ambit's own time grows with the size of its input. Each input's peer is the same at a tenth of the size. */
final class Growth {
    private interface Work {
        Race.Side ofSize(int size) throws Exception;
    }

    private static final int FACTOR = 10;

    /** In step with the size, with room for caches that a larger input outgrows. */
    private static final double TARGET = 2 * FACTOR;

    private Growth() {}

    static List<Figure> measure(Arena arena) throws Exception {
        try (Ambit ambit = Ambit.open(arena.model())) {
            Function<String, Race.Side> planning = sql -> reader -> ambit.explain("manager", sql);
            return List.of(
                    figure(
                            "Planning 2,000 `OR`s",
                            2000,
                            size -> planning.apply("SELECT 1 / id FROM orders WHERE " + list(size, "id = #", " OR "))),
                    figure(
                            "Planning an `IN` list of 100,000",
                            100_000,
                            size -> planning.apply(
                                    "SELECT 1 / id FROM orders WHERE id IN (" + list(size, "#", ", ") + ")")),
                    figure("Planning 180 chained CTEs, each used twice", 180, size -> planning.apply(chain(size))),
                    figure("A tree of 100,000 departments", 100_000, Growth::tree),
                    figure("Opening a model of 3,000 tables", 3000, size -> opening(arena, size)));
        }
    }

    private static Figure figure(String name, int size, Work work) throws Exception {
        Race.Side[] sides = {work.ofSize(size), work.ofSize(size / FACTOR)};
        Race.medians(5, sides);
        double[] millis = Race.medians(7, sides);
        System.err.printf(Locale.ROOT, "%s: %.1f ms, and %.1f at a tenth%n", name, millis[0], millis[1]);
        return new Figure(name, "A tenth of that", millis[0] / millis[1], TARGET);
    }

    private static String chain(int size) {
        return IntStream.rangeClosed(1, size)
                .mapToObj(n -> ", t%d AS (SELECT a.id + 0 AS id FROM t%d a JOIN t%<d b USING (id))".formatted(n, n - 1))
                .collect(Collectors.joining("", "WITH t0 AS (SELECT id FROM orders)", " SELECT id FROM t" + size));
    }

    private static Race.Side tree(int size) {
        List<DepartmentTree.Department> all = IntStream.rangeClosed(1, size)
                .mapToObj(n -> new DepartmentTree.Department(Integer.toString(n), Integer.toString(n - 1), ""))
                .toList();
        return reader ->
                checkState(new DepartmentTree(all).withDescendants(List.of("1")).size() == size);
    }

    private static Race.Side opening(Arena arena, int size) throws SQLException, IOException {
        String schema = "tables" + size;
        try (Connection owner = arena.owner();
                Statement statement = owner.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema + "; GRANT USAGE ON SCHEMA " + schema + " TO " + Shop.ROLE);
            for (int n = 1; n <= size; n++) {
                statement.execute("CREATE TABLE " + schema + ".t" + n + " (id int PRIMARY KEY, dept int, note text)");
            }
            statement.execute("ANALYZE");
        }
        Path model = Files.writeString(arena.model().resolveSibling(schema + ".json"), """
                {"source": {"url": "%s", "username": "%s", "schema": "%s"}, "tables": {%s}}
                """.formatted(
                        arena.url(),
                        Shop.ROLE,
                        schema,
                        list(size, "\"t#\": {\"rows\": {\"deptColumn\": \"dept\", \"where\": \"id > 0\"}}", ", ")));
        return reader -> Ambit.open(model).close();
    }

    private static String list(int count, String item, String separator) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> item.replace("#", Integer.toString(n)))
                .collect(Collectors.joining(separator));
    }
}
