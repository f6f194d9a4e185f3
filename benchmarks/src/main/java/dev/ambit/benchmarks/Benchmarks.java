package dev.ambit.benchmarks;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.demo.Shop;
import dev.ambit.demo.trino.Trino;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Runs the named benchmarks, or all of them. Details go to standard error, and the table to standard output. */
public final class Benchmarks {
    private interface Measure {
        List<Figure> run(Arena arena) throws Exception;
    }

    private static final int SCALE = 100;

    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, Measure> onShop = new LinkedHashMap<>();
        onShop.put("questions", Questions::ofTheShop);
        onShop.put("aside", Questions::keptAside);
        Stream.of(arguments)
                .filter(name -> name.endsWith(".sql"))
                .forEach(file -> onShop.put(file, arena -> Questions.inFile(arena, Path.of(file))));
        onShop.put("company", arena -> Questions.ofACompany(arena.asCompany()));
        onShop.put("shapes", Questions::slowShapes);
        onShop.put("metrics", MetricTimes::measure);
        onShop.put("lookup", Reads::lookup);
        onShop.put("planning", Planning::measure);
        onShop.put("stream", Reads::stream);
        onShop.put("growth", Growth::measure);
        onShop.put("avatica", AvaticaReads::measure);
        onShop.put("crowd", Crowd::measure);
        onShop.put("postgres", PostgresReads::measure);
        onShop.put("rollups", MetricTimes::fromRollups);

        Map<String, Callable<List<Figure>>> elsewhere = ImmutableMap.of(
                "mysql", () -> Questions.onMysql(SCALE), "tpc", TpcAnswers::compare, "trino", TpcTimes::measure);
        Set<String> known = Sets.union(onShop.keySet(), elsewhere.keySet());
        boolean hasTpc = Trino.isInstalled() && TpcSet.folder().isPresent();
        List<String> chosen = arguments.length > 0
                ? List.of(arguments)
                : known.stream()
                        .filter(name -> hasTpc || !name.matches("tpc|trino"))
                        .toList();
        if (!known.containsAll(chosen)) {
            System.err.println("usage: benchmarks/run [" + String.join("] [", known) + "] [FILE.sql]");
            System.exit(2);
        }
        List<Figure> figures = new ArrayList<>();
        if (chosen.stream().anyMatch(onShop::containsKey)) {
            System.err.println("Loading the shop at scale " + SCALE + "...");
            try (Shop shop = Shop.start(SCALE)) {
                Arena arena = Arena.prepare(shop);
                for (Measure measure : Maps.filterKeys(onShop, chosen::contains).values()) {
                    figures.addAll(shown(measure.run(arena)));
                }
                System.out.println(arena.machine() + "\n");
            }
        }
        for (Callable<List<Figure>> measure :
                Maps.filterKeys(elsewhere, chosen::contains).values()) {
            figures.addAll(shown(measure.call()));
        }
        System.out.println(Figure.table(figures));
    }

    /** A run is long, so a part that fails must not lose the figures of those before it. */
    private static List<Figure> shown(List<Figure> figures) {
        System.err.println(Figure.table(figures));
        return figures;
    }
}
