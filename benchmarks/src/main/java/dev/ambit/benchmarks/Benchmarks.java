package dev.ambit.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.ambit.demo.Shop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named benchmarks, or all of them. Details go to standard error, and the table to standard output. */
public final class Benchmarks {
    private interface Measure {
        List<Figure> run(Arena arena) throws Exception;
    }

    private static final int SCALE = 100;

    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, Measure> measures = new LinkedHashMap<>();
        measures.put("questions", Questions::ofTheShop);
        measures.put("company", arena -> Questions.ofACompany(arena.asCompany()));
        measures.put("shapes", Questions::slowShapes);
        measures.put("lookup", Reads::lookup);
        measures.put("planning", Planning::measure);
        measures.put("stream", Reads::stream);
        measures.put("growth", Growth::measure);
        measures.put("avatica", AvaticaReads::measure);
        measures.put("crowd", Crowd::measure);
        measures.put("postgres", PostgresReads::measure);
        measures.put("mysql", unused -> Questions.onMysql(SCALE));
        List<String> chosen = arguments.length == 0 ? List.copyOf(measures.keySet()) : List.of(arguments);
        if (!measures.keySet().containsAll(chosen)) {
            System.err.println("usage: benchmarks/run [" + String.join("] [", measures.keySet()) + "]");
            System.exit(2);
        }
        System.err.println("Loading the shop at scale " + SCALE + "...");
        try (Shop shop = Shop.start(SCALE)) {
            Arena arena = Arena.prepare(shop);
            List<Figure> figures = new ArrayList<>();
            for (String name : chosen) {
                figures.addAll(requireNonNull(measures.get(name)).run(arena));
            }
            System.out.println(arena.machine() + "\n\n" + Figure.table(figures));
        }
    }
}
