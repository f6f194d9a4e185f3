package dev.ambit.postgres.system;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.Listing;
import dev.ambit.sql.TextTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL's own types, and those of one kind of caller's columns. */
public final class Types {
    public static final Types BUILT_IN = new Types(TextTable.lines(Types.class, "types.txt").stream()
            .map(Types::parse)
            .flatMap(Type::withArray)
            .toList());

    private final Map<String, Type> byName;
    private final Map<Integer, Type> byOid;

    private Types(List<Type> types) {
        this.byName = Maps.uniqueIndex(types, Type::name);
        this.byOid = Maps.uniqueIndex(types, Type::oid);
    }

    static Types of(Listing listing) {
        Stream<String> names = listing.tables().stream()
                .flatMap(table -> table.columns().stream())
                .map(ListedTable.Column::typeName);
        Map<String, List<String>> enums = listing.enums();
        List<Type> types = new ArrayList<>(BUILT_IN.all());
        int oid = Type.FIRST_OWN_OID;
        for (String name : names.distinct()
                .map(name -> name.replaceFirst("^_+", ""))
                .filter(name -> !BUILT_IN.byName.containsKey(name))
                .distinct()
                .toList()) {
            new Type(
                            oid,
                            name,
                            -1,
                            enums.containsKey(name) ? 'E' : 'U',
                            Quoting.identifierIfNeeded(name),
                            oid + 1,
                            null,
                            enums.getOrDefault(name, List.of()))
                    .withArray()
                    .forEach(types::add);
            oid += 2;
        }
        return new Types(types);
    }

    /** One that no visible column has, such as an added function's result, is text. */
    public Type named(String name) {
        return requireNonNull(byName.get(byName.containsKey(name) ? name : "text"));
    }

    public Optional<Type> withOid(int oid) {
        return Optional.ofNullable(byOid.get(oid));
    }

    public Collection<Type> all() {
        return byName.values();
    }

    private static Type parse(String line) {
        List<String> cells = Splitter.on(' ').limit(6).splitToList(line);
        return new Type(
                Integer.parseInt(cells.get(0)),
                cells.get(1),
                Integer.parseInt(cells.get(3)),
                cells.get(4).charAt(0),
                cells.get(cells.size() > 5 ? 5 : 1),
                Integer.parseInt(cells.get(2)),
                null,
                List.of());
    }
}
