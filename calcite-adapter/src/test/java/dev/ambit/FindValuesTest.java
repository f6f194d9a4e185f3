package dev.ambit;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;

class FindValuesTest extends FindValuesCases {
    @Override
    protected Ambit open(String script, String keys) {
        Office office = new Office();
        office.execute(script);
        return new ModelDraft(
                        "{source: {url: '" + office.url() + "', username: '" + office.role() + "'}, " + keys + "}")
                .open();
    }
}
