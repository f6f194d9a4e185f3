package dev.ambit.testkit.random;

import com.google.common.collect.Maps;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Holds Ambit to the properties on random schemas, and keeps count. Several threads may each take a schema. */
public final class Survey {
    /** Shrinking takes seconds, and one fault tends to be found many times. */
    private static final int MOST_SHRUNK = Integer.getInteger("shrink", 20);

    private final Map<Property, Tally> tallies = Maps.toMap(List.of(Property.values()), unused -> new Tally());
    private final AtomicInteger shrunk = new AtomicInteger();
    private final RandomTestServer server;
    private final int answerEvery;
    private final Consumer<Counterexample> onFind;

    /** Every query is tried on the twins, and one in {@code answerEvery} on the copy as well. */
    public Survey(RandomTestServer server, int answerEvery, Consumer<Counterexample> onFind) {
        this.server = server;
        this.answerEvery = answerEvery;
        this.onFind = onFind;
    }

    /** Runs a schema's listings, and its queries with the numbers from {@code first} up to, but not including, {@code end}. */
    public void run(long seed, int first, int end) throws SQLException {
        try (Twins twins = new Twins(server, seed)) {
            for (Property property : Property.values()) {
                twins.listingsFor(property).forEach(listing -> checkListing(property, twins, listing));
            }
            for (int number = first; number < end; number++) {
                Recipe recipe = Recipe.of(twins.schema(), number);
                Judgement judgement = check(Property.NO_LEAK, twins, recipe, number);
                if (number % answerEvery == 0 || failsOnBothTwins(judgement, recipe)) {
                    check(Property.SAME_ANSWER, twins, recipe, number);
                }
            }
        }
    }

    Tally of(Property property) {
        return Objects.requireNonNull(tallies.get(property));
    }

    int finds() {
        return tallies.values().stream().mapToInt(Tally::broken).sum();
    }

    /** Each reason why the run is worth too little. */
    public List<String> complaints() {
        return tallies.keySet().stream()
                .flatMap(property -> of(property).complaints().stream().map(each -> property + ": " + each))
                .toList();
    }

    @Override
    public String toString() {
        return tallies.keySet().stream()
                .map(property -> property + ": " + of(property))
                .collect(Collectors.joining());
    }

    /** Twins would also agree on an error that has no cause in the query, so the copy is asked about it. */
    private static boolean failsOnBothTwins(Judgement judgement, Recipe recipe) {
        return judgement instanceof Judgement.Kept kept
                && kept.shared().failed()
                && !Objects.equals(kept.shared().sqlState(), recipe.query().risk());
    }

    private void checkListing(Property property, Twins twins, RandomQuery listing) {
        Judgement judgement = property.judge(Subject.AMBIT, twins, listing);
        of(property).add(judgement);
        if (judgement instanceof Judgement.Broken broken) {
            // Every run on a schema checks its listings, so any query's number repeats the find.
            onFind.accept(new Counterexample(property, twins.schema(), 0, listing, broken.evidence()));
        }
    }

    private Judgement check(Property property, Twins twins, Recipe recipe, int number) {
        RandomQuery query = recipe.query();
        Judgement judgement = property.judge(Subject.AMBIT, twins, query);
        of(property).add(judgement);
        if (judgement instanceof Judgement.Broken broken) {
            Counterexample whole = new Counterexample(property, twins.schema(), number, query, broken.evidence());
            onFind.accept(shrunk.getAndIncrement() < MOST_SHRUNK ? shrink(whole, twins, recipe) : whole);
        }
        return judgement;
    }

    private static Counterexample shrink(Counterexample whole, Twins twins, Recipe recipe) {
        Property property = whole.property();
        RandomQuery small = recipe.shrink(
                query -> property.judge(Subject.AMBIT, twins, query).isBroken());
        return property.judge(Subject.AMBIT, twins, small) instanceof Judgement.Broken broken
                ? new Counterexample(property, whole.schema(), whole.number(), small, broken.evidence())
                : whole;
    }
}
