package dev.ambit.promise;

import dev.ambit.metrics.RollupSuite;

class PostgresRollupsTest extends RollupSuite {
    PostgresRollupsTest() {
        super(Shops.SERVER, 600);
    }
}
