package dev.ambit.onmysql;

import dev.ambit.testkit.random.LongSurvey;

/** The random queries of {@link MysqlPromiseTest}, as many as one likes. It ends with status 1 unless all was well. */
public final class MysqlLongRun {
    private MysqlLongRun() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.exit(new LongSurvey(new MysqlTestServer()).run() ? 0 : 1);
    }
}
