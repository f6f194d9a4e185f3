package dev.ambit.onmysql;

import dev.ambit.metrics.MetricSuite;

class MysqlMetricsTest extends MetricSuite {
    MysqlMetricsTest() {
        super(new MysqlTestServer(), 300);
    }
}
