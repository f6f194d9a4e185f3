package dev.ambit.promise;

import dev.ambit.metrics.MetricSuite;

class PostgresMetricsTest extends MetricSuite {
    PostgresMetricsTest() {
        super(Shops.SERVER, 600);
    }
}
