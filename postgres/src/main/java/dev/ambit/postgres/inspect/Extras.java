package dev.ambit.postgres.inspect;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.Extension;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.TextTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds which of the names in {@code extras.txt} a server has. */
final class Extras {
    private static final Map<String, List<String>> BY_EXTENSION = TextTable.sections(Allowlist.class, "extras.txt");

    private record Found(
            String name,
            String schema,
            String kind,
            List<String> columns,
            boolean isUsable,
            @Nullable String extension) {
        boolean isListed() {
            return isUsable && BY_EXTENSION.getOrDefault(extension, List.of()).contains(name);
        }

        boolean isOperator() {
            return kind.equals("OPERATOR");
        }
    }

    private Extras() {}

    /** The extensions that bring a query anything: a listed name, or a type. */
    static List<Extension> extensions(CatalogReader catalog) {
        List<Extension> all = new ArrayList<>();
        catalog.query("extensions", List.of(), row -> {
            if (row.getBoolean("has_types") || BY_EXTENSION.containsKey(row.getString("name"))) {
                all.add(new Extension(row.getString("name"), row.getString("version"), row.getString("schema")));
            }
        });
        return all;
    }

    /** An operator needs its schema on the search path. A name that could also mean somebody's own function or operator is left out. */
    static Allowlist addTo(Allowlist allowlist, CatalogReader catalog, List<String> searchPath) {
        String names = Quoting.array(
                BY_EXTENSION.values().stream().flatMap(List::stream).toList());
        ListMultimap<String, Found> byName =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        catalog.query(
                "extras",
                List.of(names, names),
                row -> byName.put(
                        row.getString("name"),
                        new Found(
                                row.getString("name"),
                                row.getString("schema"),
                                row.getString("kind"),
                                CatalogReader.texts(row, "columns"),
                                row.getBoolean("is_usable"),
                                row.getString("extension"))));
        List<AllowedFunction> functions = new ArrayList<>();
        Set<String> operators = new HashSet<>();
        for (Found found : byName.values()) {
            boolean isBare = found.isOperator() || found.schema().equals(Allowlist.BUILT_IN);
            List<String> searched = isBare ? searchPath : List.of(found.schema());
            boolean isSafe = found.isListed()
                    && searched.contains(found.schema())
                    && byName.get(found.name()).stream()
                            .filter(rival -> searched.contains(rival.schema()))
                            .allMatch(rival ->
                                    rival.extension() != null && !rival.kind().equals("VOLATILE"));
            if (isSafe && found.isOperator()) {
                operators.add(found.name());
            } else if (isSafe) {
                functions.add(new AllowedFunction(
                        found.schema(), found.name(), AllowedFunction.Kind.valueOf(found.kind()), found.columns()));
            }
        }
        return allowlist.with(functions, operators);
    }
}
