package dev.ambit.internal.catalog;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.Quoting;
import dev.ambit.postgres.allow.Allowlist;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The schemas in which the source looks for the functions and operators that a query names. It is PostgreSQL's own
 * alone, so that nobody's overload can stand in for an allowed name. But a type from an extension needs its operators:
 * without them a {@code citext} would compare as plain text.
 */
public final class SearchPath {
    private SearchPath() {}

    public static String of(CatalogReader catalog, Collection<StoredType> exposedTypes) {
        Set<String> schemas = exposedTypes.stream()
                .filter(StoredType::fromExtension)
                .map(StoredType::schema)
                .collect(Collectors.toCollection(TreeSet::new));
        schemas.remove(Allowlist.BUILT_IN);
        for (String schema : schemas) {
            catalog.query("overloads", List.of(schema), row -> {
                String name = row.getString("name");
                if (Allowlist.standard().functionNames().contains(name)
                        || Allowlist.operators().contains(name)) {
                    throw new AmbitException(
                                    SqlState.BAD_MODEL,
                                    "source: the schema \"" + schema
                                            + "\" holds both the type of an exposed column and its" + " own \"" + name
                                            + "\", which a query could call in place of PostgreSQL's")
                            .withHint("Move the type's extension to a schema of its own, or hide the column.");
                }
            });
        }
        return Stream.of(Stream.of(Allowlist.BUILT_IN), schemas.stream().map(Quoting::identifier), Stream.of("pg_temp"))
                .flatMap(Function.identity())
                .collect(Collectors.joining(", "));
    }
}
