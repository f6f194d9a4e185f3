package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.hint.RelHint;

/** Marks a scan that leaves out the tables which inherit from its own, as {@code ONLY} does. */
public final class OwnRows {
    static final String HINT = "ONLY";

    private OwnRows() {}

    /** The scan with the mark if it is {@code wanted}, and else as it is. */
    public static TableScan only(RelNode scan, boolean wanted) {
        TableScan plain = (TableScan) scan;
        return wanted
                ? (TableScan) plain.withHints(List.of(RelHint.builder(HINT).build()))
                : plain;
    }

    public static boolean areOnlyRead(TableScan scan) {
        return scan.getHints().stream().anyMatch(hint -> hint.hintName.equals(HINT));
    }
}
