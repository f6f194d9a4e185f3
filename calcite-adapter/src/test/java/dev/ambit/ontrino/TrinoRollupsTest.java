package dev.ambit.ontrino;

import dev.ambit.fixture.NeedsTrino;
import dev.ambit.metrics.RollupSuite;

@NeedsTrino
class TrinoRollupsTest extends RollupSuite {
    TrinoRollupsTest() {
        super(new TrinoTestServer(), 48);
    }

    @Override
    protected String codeOfFirstLetter(String text) {
        return "codepoint(CAST(" + text + " AS varchar(1)))";
    }
}
