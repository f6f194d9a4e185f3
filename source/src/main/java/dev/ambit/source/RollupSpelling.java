package dev.ambit.source;

import java.util.List;

/** The statements by which an administrator keeps a rollup, as far as sources differ. Ambit prints them, and never runs one. */
public interface RollupSpelling {
    /** An expression for the seconds since 1970, as a whole number. */
    String now();

    /** An expression for the session's time zone, as text. */
    String zone();

    /** An expression for the session's account, as text. */
    String account();

    /** Makes an administrator's session read a query as Ambit's own does. */
    List<String> settings(String zone, List<String> searchPath);

    /** Readies a new table for filters on these columns. Names are quoted. */
    List<String> tuning(String table, List<String> columns);

    String rename(String schema, String from, String to);

    String grant(String table, String account);

    /** Takes from a new table the grants that the source gives to every new one. */
    default List<String> revokeDefaults(String table) {
        return List.of();
    }

    /** Drops tables that queries may be reading. */
    default List<String> dropInUse(List<String> tables) {
        return tables.stream()
                .map(table -> "DROP TABLE IF EXISTS " + table + ";")
                .toList();
    }

    /** Whether tables can be made, dropped and renamed inside a transaction. */
    default boolean swapsAtOnce() {
        return false;
    }
}
