package dev.ambit.policy.lineage;

import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.RowCondition;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column of an exposed table, and how much of it the query sees.
 * @param view the view that sees more, inside which it is read; else null
 * @param isOpenedByView whether that view {@code sees} it
 */
public record ColumnOrigin(
        String table,
        String column,
        ColumnAccess access,
        @Nullable String view,
        boolean isOpenedByView) {
    public boolean isMasked() {
        return access instanceof ColumnAccess.Masked;
    }

    boolean isOf(TableRead read) {
        return table.equals(read.table().name())
                && Objects.equals(view, read.access().kind().view());
    }

    boolean isClearAnywhere() {
        return access instanceof ColumnAccess.Masked masked
                ? !masked.clearWhere().equals(RowCondition.NEVER)
                : access.equals(ColumnAccess.CLEAR);
    }

    public String name() {
        return table + "." + column;
    }

    public String description() {
        return name() + (isMasked() ? " (masked)" : "");
    }
}
