package dev.ambit.ontrino;

import dev.ambit.testkit.random.LongSurvey;

/** The random queries of {@link TrinoPromiseTest}, as many as one likes. It ends with status 1 unless all was well. */
public final class TrinoLongRun {
    private TrinoLongRun() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.exit(new LongSurvey(new TrinoTestServer()).run() ? 0 : 1);
    }
}
