package dev.ambit.semantics.join;

import java.util.Set;

/**
 * A relationship in either direction, between tables that are named as in SQL.
 *
 * @param key the foreign key, as {@code table.column}
 * @param columns all its columns in that form, any of which names it in {@code via}
 * @param toMany whether it goes down to details, as from an order to its items
 * @param repeats whether it may find several rows; it may even where it goes up, if it arrives at no key
 * @param ofPolicy whether it is known only as the {@code via} of a row policy
 */
record JoinStep(
        String from,
        String to,
        String key,
        Set<String> columns,
        String condition,
        boolean toMany,
        boolean repeats,
        boolean ofPolicy) {}
