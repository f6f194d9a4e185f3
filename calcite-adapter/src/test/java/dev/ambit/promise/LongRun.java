package dev.ambit.promise;

import dev.ambit.testkit.random.LongSurvey;

/** The random queries of {@link PostgresPromiseTest}, as many as one likes. It ends with status 1 unless all was well. */
public final class LongRun {
    private LongRun() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.exit(new LongSurvey(Shops.SERVER).run() ? 0 : 1);
    }
}
