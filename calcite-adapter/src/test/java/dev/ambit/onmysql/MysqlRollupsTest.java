package dev.ambit.onmysql;

import dev.ambit.metrics.RollupSuite;

class MysqlRollupsTest extends RollupSuite {
    MysqlRollupsTest() {
        super(new MysqlTestServer(), 400);
    }
}
