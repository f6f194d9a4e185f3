package dev.ambit.internal.catalog;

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
public record SearchPath(List<String> extensionSchemas) {

    public static SearchPath of(Collection<StoredType> exposedTypes) {
        Set<String> schemas = exposedTypes.stream()
                .filter(StoredType::fromExtension)
                .map(StoredType::schema)
                .collect(Collectors.toCollection(TreeSet::new));
        schemas.remove(Allowlist.BUILT_IN);
        return new SearchPath(List.copyOf(schemas));
    }

    public boolean includes(String schema) {
        return extensionSchemas.contains(schema);
    }

    /** The value of {@code search_path}. */
    public String setting() {
        return Stream.of(
                        Stream.of(Allowlist.BUILT_IN),
                        extensionSchemas.stream().map(Quoting::identifier),
                        Stream.of("pg_temp"))
                .flatMap(Function.identity())
                .collect(Collectors.joining(", "));
    }
}
