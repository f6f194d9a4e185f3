package dev.ambit.ontrino;

import dev.ambit.fixture.NeedsTrino;
import dev.ambit.testkit.PromiseSuite;

@NeedsTrino
class TrinoPromiseTest extends PromiseSuite {
    TrinoPromiseTest() {
        super(new TrinoTestServer());
    }
}
