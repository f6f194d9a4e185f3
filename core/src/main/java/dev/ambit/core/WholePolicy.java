package dev.ambit.core;

import dev.ambit.policy.Caller;
import dev.ambit.policy.Policies;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.StoredTable;
import java.util.List;
import java.util.Map;

/** A model as it applies to one state of the source's schema, with all that it hides. None of it may reach a caller. */
public interface WholePolicy {
    Policies policies();

    /** The exposed tables with all their columns, by the model's names for them. */
    Map<String, StoredTable> storedTables();

    /** The columns that plans can read. */
    ColumnGrants columnsRead();

    /** The tables that the rollups' script makes, and grants by itself. */
    ColumnGrants rollupTables();

    /** What the source has added that makes Ambit fence every scan; nothing, as a rule. */
    List<String> doubts();

    VisibleModel visibleTo(Caller caller);

    /** The SQL and the values that choose a caller's rows of a table or a view, which is named as in SQL. */
    String rowsStatement(Caller caller, String table);
}
