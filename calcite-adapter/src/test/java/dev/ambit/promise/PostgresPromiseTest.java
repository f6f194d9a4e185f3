package dev.ambit.promise;

import dev.ambit.testkit.PromiseSuite;

/** The tests that every database must pass. This package's others hold the cases that only PostgreSQL can run. */
class PostgresPromiseTest extends PromiseSuite {
    PostgresPromiseTest() {
        super(Shops.SERVER);
    }
}
