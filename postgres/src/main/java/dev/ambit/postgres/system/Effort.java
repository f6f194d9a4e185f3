package dev.ambit.postgres.system;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;

/** Bounds how many of the catalog's rows and entries are looked at for one query, however often it names them. */
public final class Effort {
    private long left = 30_000_000;

    public void spend(int steps) {
        left -= steps;
        if (left < 0) {
            throw new AmbitException(SqlState.SIZE_LIMIT, "the query reads the catalog too often")
                    .withHint("Read each of its tables once, in a WITH item.");
        }
    }
}
