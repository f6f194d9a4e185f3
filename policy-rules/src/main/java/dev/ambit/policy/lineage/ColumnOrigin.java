package dev.ambit.policy.lineage;

import dev.ambit.policy.ColumnMask;
import org.jspecify.annotations.Nullable;

/**
 * A column of an exposed table.
 *
 * @param mask null if the caller sees its real value
 */
public record ColumnOrigin(
        String table, String column, @Nullable ColumnMask mask) {
    public boolean isMasked() {
        return mask != null;
    }

    public String name() {
        return table + "." + column;
    }

    public String description() {
        return name() + (isMasked() ? " (masked)" : "");
    }
}
