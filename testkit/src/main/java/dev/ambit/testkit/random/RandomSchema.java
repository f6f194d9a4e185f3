package dev.ambit.testkit.random;

import java.util.List;

/**
 * A schema with its model, its data and its queries, all of which follow from one seed. What is hidden from {@link #USER}
 * must be worked out without any of Ambit's code, so that one mistake cannot pass twice.
 */
public interface RandomSchema {
    /** The one caller. */
    String USER = "ann";

    long seed();

    /** The model's JSON, without its {@code source}. The caller and their roles are under {@code users}. */
    String model();

    /** What makes one of the databases out of an empty one. */
    String script(Variant variant);

    /** The statements that take everything hidden out of a twin, and leave it the statistics by which it chooses its plans. */
    List<String> baring();

    /** The settings under which both twins run, in the form that {@link RandomTestServer#configure} takes. */
    List<String> plannerSettings();

    /** For each table, a query for all columns of those rows of {@link Variant#CALM} that their clear column {@code id} tells apart. */
    List<String> listings();

    /** The same choices must give the same query, and smaller numbers a simpler one. */
    RandomQuery query(Choices choices);
}
