package dev.ambit.policy.lineage;

import dev.ambit.policy.ColumnAccess;

/**
 * A column of an exposed table, and how much of it the query sees.
 *
 * @param isOpenedByView whether it is read inside a view that {@code sees} it
 */
public record ColumnOrigin(String table, String column, ColumnAccess access, boolean isOpenedByView) {
    public boolean isMasked() {
        return access instanceof ColumnAccess.Masked;
    }

    public String name() {
        return table + "." + column;
    }

    public String description() {
        return name() + (isMasked() ? " (masked)" : "");
    }
}
