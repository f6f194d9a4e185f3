package dev.ambit.ontrino;

import dev.ambit.Ambit;
import dev.ambit.FindValuesCases;
import dev.ambit.demo.trino.Trino;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.NeedsTrino;

@NeedsTrino
class TrinoFindValuesTest extends FindValuesCases {
    @Override
    protected Ambit open(String script, String keys) {
        return ModelDraft.onTrino(Trino.shared().create("pg", script), keys).open();
    }
}
