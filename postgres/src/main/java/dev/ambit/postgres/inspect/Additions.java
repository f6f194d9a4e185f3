package dev.ambit.postgres.inspect;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AddedCast;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.allow.Signatures;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The casts, operators and functions that the source has beyond PostgreSQL's own, as far as a query could meet them.
 *
 * <p>What Ambit knows of which calls cannot fail holds for PostgreSQL as it ships. An added cast takes that from the calls
 * that may use it. Some additions could stand in for nearly any call, and then Ambit relies on none of it.
 *
 * @param doubts those additions, in words for an administrator
 */
record Additions(List<AddedCast> casts, List<String> doubts) {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");
    private static final Set<String> LIKES = Set.of("~~", "!~~", "~~*", "!~~*");

    /** Throws if a schema that had to be put on the path would let a query call somebody's own function. */
    static Additions read(CatalogReader catalog, List<String> searchPath) {
        List<AddedCast> casts = new ArrayList<>();
        Set<String> doubts = new LinkedHashSet<>();
        catalog.query("added-casts", List.of(), row -> addCast(row, casts, doubts));
        catalog.query("added-orders", List.of(), row -> {
            if (type(row, "schema", "name", "is_enum").isOrdered()) {
                doubts.add("the operator class for " + row.getString("name"));
            }
        });
        for (String schema : searchPath) {
            catalog.query("added-overloads", List.of(schema), row -> {
                requireHarmlessName(row, schema);
                if (mayStandIn(row)) {
                    doubts.add((row.getBoolean("is_operator") ? "the operator " : "the function ") + schema + "."
                            + row.getString("name"));
                }
            });
        }
        return new Additions(List.copyOf(casts), List.copyOf(doubts));
    }

    /** Whether a schema can be put on the search path at no cost. */
    static boolean addsNoDoubt(CatalogReader catalog, String schema) {
        List<Boolean> harms = new ArrayList<>();
        catalog.query("added-overloads", List.of(schema), row -> harms.add(isRival(row) || mayStandIn(row)));
        return !harms.contains(true);
    }

    private static void addCast(ResultSet row, List<AddedCast> casts, Set<String> doubts) throws SQLException {
        SourceType from = type(row, "from_schema", "from_name", "from_enum");
        SourceType to = type(row, "to_schema", "to_name", "to_enum");
        boolean implicit = row.getString("context").equals("i");
        // A cast that only relabels a value cannot fail, but it may lead to another type's operators.
        if (!row.getBoolean("relabels") || (implicit && from.isOrdered())) {
            casts.add(new AddedCast(from, to, implicit));
        }
        // The first applies to any condition, and the second wherever CASE or UNION look for a common type.
        if ((to.family() == Family.BOOLEAN && !row.getString("context").equals("e"))
                || (implicit && row.getBoolean("within_category") && from.isOrdered() && to.isOrdered())) {
            doubts.add("the cast from " + row.getString("from_name") + " to " + row.getString("to_name"));
        }
    }

    private static void requireHarmlessName(ResultSet overload, String schema) throws SQLException {
        String name = overload.getString("name");
        if (!schema.equals(Allowlist.BUILT_IN) && isRival(overload)) {
            throw new AmbitException(
                            SqlState.BAD_MODEL,
                            "source: the schema \"" + schema + "\" holds both the type of an exposed column and its"
                                    + " own \"" + name + "\", which a query could call in place of PostgreSQL's")
                    .withHint("Move the type's extension to a schema of its own, or hide the column.");
        }
    }

    private static boolean isRival(ResultSet overload) throws SQLException {
        String name = overload.getString("name");
        return !overload.getBoolean("from_extension")
                && (Allowlist.standard().functionNames().contains(name)
                        || Allowlist.operators().contains(name));
    }

    /** An extension's overloads for its own types do not count: nothing is assumed of those types anyway. */
    private static boolean mayStandIn(ResultSet overload) throws SQLException {
        String name = overload.getString("name");
        if (!overload.getBoolean("from_extension")) {
            return Allowlist.operators().contains(name) || Signatures.mayTakeFirst(name, SourceType.UNKNOWN);
        } else if (COMPARISONS.contains(name)) {
            return overload.getBoolean("any_plain");
        }
        String first = overload.getString("first_type");
        return overload.getBoolean("all_plain")
                && (LIKES.contains(name)
                        || Signatures.mayTakeFirst(
                                name, first == null ? SourceType.UNKNOWN : BuiltInTypes.named(first)));
    }

    private static SourceType type(ResultSet row, String schema, String name, String isEnum) throws SQLException {
        return ColumnTypes.sourceType(row.getString(schema), row.getString(name), row.getBoolean(isEnum));
    }
}
