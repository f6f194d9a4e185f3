package dev.ambit.semantics;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Names;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;

/** Finds a table by a name that a person or a language model has typed. */
public final class TableNames {
    private TableNames() {}

    /** The name may lack its quotes and its schema. */
    public static VisibleTable find(List<VisibleTable> tables, String name) {
        String bare = name.replace("\"", "");
        return tables.stream()
                .filter(table -> table.sqlName().equals(name))
                .findFirst()
                .or(() -> tables.stream()
                        .filter(table -> table.name().equalsIgnoreCase(bare)
                                || (table.schema() + "." + table.name()).equalsIgnoreCase(bare))
                        .findFirst())
                .orElseThrow(() -> new AmbitException(
                                SqlState.UNKNOWN_TABLE, "relation \"" + name + "\" does not exist")
                        .withHint(Names.nearest(bare, Lists.transform(tables, VisibleTable::sqlName))
                                .map(nearest -> "Did you mean " + nearest + "?")
                                .orElse("Use listTables.")));
    }
}
