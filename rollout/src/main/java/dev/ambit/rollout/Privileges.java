package dev.ambit.rollout;

import static java.util.stream.Collectors.joining;

import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Compares what the account may read with what the model needs. */
final class Privileges {
    private static final int MOST_NAMED = 10;

    private Privileges() {}

    /** The warnings. The account may have any grant on the {@code tolerated} tables, which are the directory's and the rollups'. */
    static List<String> of(Inspector source, ColumnGrants needed, ColumnGrants tolerated) {
        Set<String> missing = new LinkedHashSet<>();
        Set<String> surplus = new LinkedHashSet<>();
        for (Inspector.Privilege privilege : source.privileges()) {
            List<String> table = privilege.table();
            Set<String> columns = needed.tables().get(table);
            boolean isNeeded = columns != null && (columns.isEmpty() || columns.contains(privilege.column()));
            String name = String.join(".", table) + (columns == null ? "" : "." + privilege.column());
            if (isNeeded && !privilege.isGranted()) {
                missing.add(name);
            } else if (!isNeeded && privilege.isGranted() && !tolerated.tables().containsKey(table)) {
                surplus.add(name);
            }
        }
        return Stream.concat(
                        warning("the account cannot read what the model needs: ", missing),
                        warning("the account can read more than the model needs: ", surplus))
                .toList();
    }

    private static Stream<String> warning(String lead, Set<String> names) {
        return names.isEmpty()
                ? Stream.empty()
                : Stream.of(lead
                        + names.stream().limit(MOST_NAMED).collect(joining(", "))
                        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : ""));
    }
}
