package dev.ambit.policy.lineage;

import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;

/** A table that a query reads, and the access under which it does: the caller's, or that of a view that sees more. */
public record TableRead(TablePolicy table, Access access) {
    public boolean isLimited() {
        return access.limitsRows(table);
    }

    /** Whether the caller's own query could name the table, so that they may be told of it. */
    public boolean isKnownTo(Access caller) {
        return caller.sees(table);
    }
}
