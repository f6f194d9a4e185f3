package dev.ambit.ontrino;

import dev.ambit.fixture.NeedsTrino;
import dev.ambit.metrics.MetricSuite;

@NeedsTrino
class TrinoMetricsTest extends MetricSuite {
    TrinoMetricsTest() {
        super(new TrinoTestServer(), 60);
    }
}
