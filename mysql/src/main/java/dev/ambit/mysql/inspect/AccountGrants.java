package dev.ambit.mysql.inspect;

import dev.ambit.source.catalog.CatalogRow;
import java.sql.Connection;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the account and its active roles may do, as {@code SHOW GRANTS} has it. */
record AccountGrants(List<Grant> grants) {
    private static final Pattern LINE = Pattern.compile(
            "GRANT (.+?) ON (?:TABLE )?(\\*|`(?:[^`]|``)+`)\\.(\\*|`(?:[^`]|``)+`) TO .*", Pattern.DOTALL);
    private static final Pattern WRITES =
            Pattern.compile("\\b(ALL|INSERT|UPDATE|DELETE|DROP|ALTER|CREATE USER|TRIGGER|FILE|SUPER)\\b");

    /** {@code schema} and {@code table} are null where the grant is for all. */
    record Grant(
            String privileges,
            @Nullable String schema,
            @Nullable String table) {
        /** In a grant for a whole database, its name is a pattern. */
        boolean covers(List<String> name) {
            if (table != null) {
                return name.equals(Arrays.asList(schema, table));
            }
            return schema == null
                    || name.get(0)
                            .matches(Pattern.compile("\\\\?.")
                                    .matcher(schema)
                                    .replaceAll(part -> Matcher.quoteReplacement(
                                            switch (part.group()) {
                                                case "%" -> ".*";
                                                case "_" -> ".";
                                                default ->
                                                    Pattern.quote(part.group()
                                                            .substring(
                                                                    part.group().length() - 1));
                                            })));
        }
    }

    static AccountGrants read(Connection connection) {
        return new AccountGrants(CatalogRow.query(connection, "SHOW GRANTS", List.of()).stream()
                .map(row -> LINE.matcher(row.text(0)))
                .filter(Matcher::matches)
                .map(line -> new Grant(
                        line.group(1).replaceAll("`(?:[^`]|``)+`", ""),
                        unquoted(line.group(2)),
                        unquoted(line.group(3))))
                .toList());
    }

    Optional<String> powerToWrite(Collection<List<String>> tables) {
        for (List<String> table : tables) {
            for (Grant grant : grants) {
                Matcher power = WRITES.matcher(grant.privileges());
                if (grant.covers(table) && power.find()) {
                    return Optional.of(
                            "the account can write " + String.join(".", table) + ", since it has " + power.group());
                }
            }
        }
        return Optional.empty();
    }

    /** If not, the catalog leaves out the columns that the account may not read, and on MariaDB their indexes too. */
    boolean readsWhole(List<String> table) {
        return grants.stream()
                .anyMatch(grant -> grant.covers(table)
                        && Pattern.compile("\\b(ALL|SELECT)\\b(?! \\()")
                                .matcher(grant.privileges())
                                .find());
    }

    private static @Nullable String unquoted(String name) {
        return name.equals("*") ? null : name.substring(1, name.length() - 1).replace("``", "`");
    }
}
