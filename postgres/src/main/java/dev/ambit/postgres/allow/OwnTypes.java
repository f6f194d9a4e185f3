package dev.ambit.postgres.allow;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.bind.Catalog;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that one database has added, and which of them exist for a caller. */
public final class OwnTypes {
    public static final OwnTypes NONE = new OwnTypes(List.of(), ImmutableListMultimap.of(), Map.of(), List.of());

    /** A column of the source. */
    public record Use(String schema, String table, String column) {}

    private final Map<List<String>, OwnType> byName;
    private final Set<String> harmful;
    private final ListMultimap<List<String>, Use> uses;
    private final Map<Use, String> spellings;
    private final List<String> searchPath;

    /**
     * @param uses by a type's whole name, the columns that have it, an array of it, or a type of which it is a part
     * @param spellings the whole type of each column that has a declared size or an own type
     */
    public OwnTypes(
            Collection<OwnType> types,
            ListMultimap<List<String>, Use> uses,
            Map<Use, String> spellings,
            List<String> searchPath) {
        this.byName = Maps.uniqueIndex(types, OwnType::wholeName);
        this.harmful = types.stream()
                .filter(type -> !type.isHarmless())
                .map(type -> type.type().name())
                .collect(toSet());
        this.uses = uses;
        this.spellings = spellings;
        this.searchPath = searchPath;
    }

    /** The type with this name, if it exists in the catalog; else null. Without a schema, an extension's may be in any on the search path. */
    public @Nullable OwnType find(@Nullable String schema, String name, Catalog catalog) {
        return (schema == null
                        ? Stream.concat(Stream.of(catalog.defaultSchema()), searchPath.stream())
                        : Stream.of(schema))
                .flatMap(each -> Stream.ofNullable(byName.get(List.of(each, name))))
                .filter(type -> type.isHarmless() && isKnown(type, catalog, new HashSet<>()))
                .findFirst()
                .orElse(null);
    }

    /** Whether the source may make a value of this type for a caller. Of a column's domain, only the type that it rests on is known. */
    public boolean isHarmless(SourceType type) {
        return !type.isDomain()
                && !harmful.contains(type.name())
                && (type.element() == null || isHarmless(type.element()))
                && (type.name().startsWith("\"") || type.fields().stream().allMatch(field -> isHarmless(field.type())));
    }

    /** A column's type with its declared size; null if its plain name says it all. */
    public @Nullable String spelling(Use column) {
        return spellings.get(column);
    }

    /**
     * A type that only hidden columns use is hidden with them, since its labels or fields could tell something. So is an unused one that is
     * made of it. An extension's needs its operators: without them a {@code citext} would compare as plain text.
     */
    private boolean isKnown(OwnType type, Catalog catalog, Set<List<String>> seen) {
        List<Use> columns = uses.get(type.wholeName());
        if (!seen.add(type.wholeName())) {
            return true;
        } else if (type.fromExtension()) {
            return searchPath.contains(type.schema());
        }
        return columns.isEmpty()
                ? type.parts().stream().allMatch(part -> isKnown(part, catalog, seen))
                : columns.stream().anyMatch(use -> catalog.shows(use.schema(), use.table(), use.column()));
    }
}
