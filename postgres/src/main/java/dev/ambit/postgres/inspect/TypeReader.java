package dev.ambit.postgres.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.OwnType;
import dev.ambit.postgres.allow.OwnTypes;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Types;
import dev.ambit.sql.TextTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the types that a database has added. */
final class TypeReader {
    private record Row(
            String schema,
            String name,
            boolean isEnum,
            boolean isDomain,
            boolean fromExtension,
            boolean isPlain,
            boolean isTable,
            boolean hasNamesake,
            long base,
            List<String> fieldNames,
            List<Long> fieldTypes,
            List<String> fieldSpellings,
            List<Long> checkedTypes,
            List<String> calls) {

        /** A table's columns are judged as that table's, and not as parts of whatever holds its row. */
        Stream<Long> parts() {
            return isTable
                    ? Stream.empty()
                    : Streams.concat(Stream.of(base), fieldTypes.stream(), checkedTypes.stream());
        }
    }

    private final CatalogReader catalog;
    private final Map<Long, Row> rows = new LinkedHashMap<>();

    /** By the id of each array type, that of its elements. */
    private final Map<Long, Long> elements = new HashMap<>();

    private final Map<Long, SourceType> shapes = new HashMap<>();

    TypeReader(CatalogReader catalog) {
        this.catalog = catalog;
        catalog.query("types", List.of(), row -> {
            elements.put(row.getLong("array_id"), row.getLong("id"));
            rows.put(
                    row.getLong("id"),
                    new Row(
                            row.getString("schema"),
                            row.getString("name"),
                            row.getBoolean("is_enum"),
                            row.getBoolean("is_domain"),
                            row.getBoolean("from_extension"),
                            row.getBoolean("is_plain"),
                            row.getBoolean("is_table"),
                            row.getBoolean("has_namesake"),
                            row.getLong("base"),
                            CatalogReader.texts(row, "field_names"),
                            ids(row, "field_types"),
                            CatalogReader.texts(row, "field_spellings"),
                            ids(row, "checked_types"),
                            CatalogReader.texts(row, "calls")));
        });
    }

    /** The fields of the type with this id, or of its elements, under a name. */
    SourceType spelled(long id, String name) {
        Long element = elements.get(id);
        return element == null ? shape(id).spelled(name) : shape(element).asArray(name);
    }

    /** Columns' declared sizes are read only for the {@code schemas}. */
    OwnTypes ownTypes(Collection<String> schemas, List<String> searchPath, Allowlist allowlist) {
        Map<Long, OwnType> types = new HashMap<>();
        rows.keySet().forEach(id -> ownType(id, types, allowlist));
        ListMultimap<List<String>, OwnTypes.Use> uses = ArrayListMultimap.create();
        Map<OwnTypes.Use, String> spellings = new HashMap<>();
        catalog.query("type-uses", List.of(Quoting.array(schemas)), row -> {
            OwnTypes.Use use = new OwnTypes.Use(
                    row.getString("schema").intern(),
                    row.getString("table_name").intern(),
                    row.getString("name"));
            OwnType type = types.get(withoutArray(row.getLong("type")));
            if (type != null) {
                namesIn(type, new HashSet<>()).forEach(name -> uses.put(name, use));
            }
            // A table's row is made with the type that a harmful domain rests on.
            if (schemas.contains(use.schema()) && (type == null || type.isHarmless())) {
                spellings.put(use, row.getString("spelling").intern());
            }
        });
        return new OwnTypes(types.values(), uses, spellings, searchPath);
    }

    private static Set<List<String>> namesIn(OwnType type, Set<List<String>> names) {
        if (names.add(type.wholeName())) {
            type.parts().forEach(part -> namesIn(part, names));
        }
        return names;
    }

    private OwnType ownType(long id, Map<Long, OwnType> known, Allowlist allowlist) {
        OwnType type = known.get(id);
        if (type == null) {
            Row row = requireNonNull(rows.get(id));
            // This stands for it where one of its checks leads back to it.
            known.put(
                    id, new OwnType(row.schema(), row.name(), shape(id), row.fromExtension(), false, false, List.of()));
            List<OwnType> parts = row.parts()
                    .map(this::withoutArray)
                    .filter(rows::containsKey)
                    .map(part -> ownType(part, known, allowlist))
                    .toList();
            boolean isHarmless = row.isPlain()
                    && !isIdentifier(row)
                    && parts.stream().allMatch(OwnType::isHarmless)
                    && row.calls().stream().allMatch(call -> allowlist.function(TextTable.split(call, '.')) != null);
            type = new OwnType(
                    row.schema(), row.name(), shape(id), row.fromExtension(), isHarmless, !row.hasNamesake(), parts);
            known.put(id, type);
        }
        return type;
    }

    /** A part such as {@code regclass} or {@code aclitem} looks names up in the catalog, and one such as {@code pg_class} is a table's row. */
    private boolean isIdentifier(Row row) {
        return row.parts()
                .map(this::withoutArray)
                .filter(part -> part != 0 && !rows.containsKey(part))
                .anyMatch(part -> Types.BUILT_IN
                        .withOid(part.intValue())
                        .map(type -> requireNonNullElse(type.element(), type).name())
                        .filter(name -> Allowlist.types().contains(name) || name.equals("char"))
                        .isEmpty());
    }

    private SourceType shape(long id) {
        Row row = rows.get(id);
        SourceType shape = shapes.get(id);
        if (row == null || shape != null) {
            return requireNonNullElse(shape, SourceType.UNKNOWN);
        }
        SourceType plain = ColumnTypes.sourceType(row.schema(), row.name(), row.isEnum());
        List<SourceType.Field> fields = IntStream.range(0, row.fieldNames().size())
                .mapToObj(i -> new SourceType.Field(
                        row.fieldNames().get(i),
                        spelled(row.fieldTypes().get(i), row.fieldSpellings().get(i))))
                .toList();
        shape = row.isDomain()
                ? spelled(row.base(), plain.name())
                : fields.isEmpty() ? plain : SourceType.composite(plain.name(), fields);
        shapes.put(id, shape);
        return shape;
    }

    private static List<Long> ids(ResultSet row, String column) throws SQLException {
        return CatalogReader.texts(row, column).stream().map(Long::valueOf).toList();
    }

    private long withoutArray(long id) {
        return elements.getOrDefault(id, id);
    }
}
