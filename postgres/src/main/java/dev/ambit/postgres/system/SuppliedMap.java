package dev.ambit.postgres.system;

import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@code jsonb} object that Ambit makes itself, for a macro to look its argument up in. It travels as a parameter. That
 * argument is the call's one operand, which only serves to leave out entries. Two maps of one name are the same.
 */
public final class SuppliedMap extends SqlSpecialOperator {
    /** Makes the object. */
    public interface Entries {
        /** It needs only the entries that the {@code arguments} lead to. They are null if they could be anything. */
        String json(@Nullable Set<String> arguments);
    }

    private final Entries entries;

    public SuppliedMap(String name, Entries entries) {
        super(name, SqlKind.OTHER);
        this.entries = entries;
    }

    public Entries entries() {
        return entries;
    }
}
