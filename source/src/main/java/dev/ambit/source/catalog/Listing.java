package dev.ambit.source.catalog;

import java.util.List;
import java.util.Map;

/** All that one kind of caller may know of the tables. The catalog that they can query is made from it, and cached with it. */
public interface Listing {
    /** The schema of tables that a query does not qualify. */
    String schema();

    List<? extends ListedTable> tables();

    /** The labels of the visible columns' enums, by the name of each. */
    Map<String, List<String>> enums();
}
