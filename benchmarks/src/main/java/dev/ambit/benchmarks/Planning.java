package dev.ambit.benchmarks;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.core.exceptions.MybatisPlusException;
import com.baomidou.mybatisplus.extension.plugins.handler.MultiDataPermissionHandler;
import com.baomidou.mybatisplus.extension.plugins.inner.DataPermissionInterceptor;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.core.plan.Plan;
import dev.ambit.core.plan.Planner;
import dev.ambit.core.plan.Request;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** From a caller's SQL to the SQL that is sent, for those of the shop's questions that MyBatis-Plus can parse. */
@State(org.openjdk.jmh.annotations.Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class Planning {
    private static final Set<String> FILTERED =
            Set.of("sys_user", "user_profile", "customers", "orders", "order_items", "tickets", "\"SalesTarget\"");
    private static final Caller MANAGER =
            new Caller("manager", "2", Map.of("manager", Scope.DEPT_AND_SUB), List.of("6", "14"), Map.of());
    private static final long ROW_LIMIT = 1000;

    @Param("")
    public String modelFile;

    private Planner planner;
    private DataPermissionInterceptor interceptor;
    private List<String> queries;
    private int count;

    static List<Figure> measure(Arena arena) throws RunnerException {
        Map<String, Double> micros = new TreeMap<>();
        for (RunResult result : new Runner(new OptionsBuilder()
                        .include(Planning.class.getName())
                        .param("modelFile", arena.model().toString())
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .run()) {
            micros.put(
                    result.getPrimaryResult().getLabel(),
                    result.getPrimaryResult().getScore());
        }
        System.err.println("planning, in µs: " + micros);
        double peer = requireNonNull(micros.get("myBatisPlus"));
        return List.of(
                new Figure("Planning a new query", "MyBatis-Plus", requireNonNull(micros.get("fresh")) / peer, 1),
                new Figure(
                        "Planning from the cache", "MyBatis-Plus", requireNonNull(micros.get("cached")) / peer, 0.05));
    }

    @Setup
    public void open() throws JSQLParserException {
        Model model = ModelLoader.load(Path.of(modelFile), Map.of());
        planner = model.source().connect().inspect(inspector -> Planner.open(model, inspector));
        Expression filter = CCJSqlParserUtil.parseCondExpression("dept_id IN (6, 14)");
        interceptor = new DataPermissionInterceptor((MultiDataPermissionHandler)
                (table, where, statement) -> FILTERED.contains(table.getName()) ? filter : null);
        queries = Shop.questions().stream()
                .map(Question::sql)
                .filter(this::peerCanParse)
                .toList();
    }

    @Benchmark
    public Plan fresh() {
        return planner.plan(new Request(unseenQuery(), false, ROW_LIMIT), MANAGER);
    }

    /** The text is a new string, as it is when it comes from a client, so its hash is not known. */
    @Benchmark
    public Plan cached() {
        return planner.plan(new Request("/* */" + nextQuery(), false, ROW_LIMIT), MANAGER);
    }

    @Benchmark
    public String myBatisPlus() {
        return interceptor.parserSingle(unseenQuery(), "statement");
    }

    private String unseenQuery() {
        return "/* " + count + " */" + nextQuery();
    }

    private String nextQuery() {
        return queries.get(count++ % queries.size());
    }

    private boolean peerCanParse(String sql) {
        try {
            return !interceptor.parserSingle(sql, "statement").isEmpty();
        } catch (MybatisPlusException | ClassCastException e) {
            return false;
        }
    }
}
