package dev.ambit.postgres.inspect;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.Allowlist;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Checks the functions that a model adds to the allowlist, as far as the catalog can tell what they do. */
final class AddedFunctions {
    private AddedFunctions() {}

    /** A name without a schema is PostgreSQL's own function if there is one, and else one in {@code schema}. */
    static AllowedFunction read(CatalogReader catalog, String name, String schema, String place) {
        int dot = name.indexOf('.');
        String simpleName = name.substring(dot + 1);
        for (String candidate : dot < 0 ? List.of(Allowlist.BUILT_IN, schema) : List.of(name.substring(0, dot))) {
            Set<AllowedFunction.Kind> kinds = EnumSet.noneOf(AllowedFunction.Kind.class);
            catalog.query("functions", List.of(candidate, simpleName), row -> {
                String objection = row.getString("objection");
                if (objection != null) {
                    throw new AmbitException(
                            SqlState.BAD_MODEL, place + ": \"" + name + "\" cannot be allowed, since it " + objection);
                }
                kinds.add(AllowedFunction.Kind.valueOf(row.getString("kind")));
            });
            if (kinds.size() > 1) {
                throw new AmbitException(
                        SqlState.BAD_MODEL, place + ": \"" + name + "\" names both a function and an aggregate");
            } else if (!kinds.isEmpty()) {
                return new AllowedFunction(
                        candidate, simpleName, kinds.iterator().next(), List.of());
            }
        }
        throw new AmbitException(SqlState.BAD_MODEL, place + ": the source has no function \"" + name + "\"");
    }
}
