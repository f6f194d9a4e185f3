package dev.ambit.sql.syntax;

import dev.ambit.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window's definition.
 *
 * @param base the named window that it builds on, or that it is if {@code bare}
 * @param bare whether it is {@code OVER name}, without parentheses
 */
public record Window(
        @Nullable String base,
        boolean bare,
        List<Expr> partition,
        List<SortKey> order,
        @Nullable Frame frame,
        Position position) {

    /**
     * Which rows of the partition a function sees.
     *
     * @param exclusion null if there is no {@code EXCLUDE}
     */
    public record Frame(
            Unit unit, Bound start, Bound end, @Nullable Exclusion exclusion) {}

    /** What a frame's offsets count. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** One end of a frame; only {@code PRECEDING} and {@code FOLLOWING} have an offset. */
    public record Bound(Side side, @Nullable Expr offset) {}

    /** Where a bound lies. */
    public enum Side {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    /** What {@code EXCLUDE} leaves out. */
    public enum Exclusion {
        CURRENT_ROW,
        GROUP,
        TIES,
        NO_OTHERS
    }
}
