package dev.ambit.onmysql;

import dev.ambit.testkit.PromiseSuite;

class MysqlPromiseTest extends PromiseSuite {
    MysqlPromiseTest() {
        super(new MysqlTestServer());
    }
}
