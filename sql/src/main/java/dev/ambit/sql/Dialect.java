package dev.ambit.sql;

import static java.util.stream.Collectors.joining;

import dev.ambit.sql.escape.EscapeSpelling;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.write.Written;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.RelNode;

/** One database's SQL, as far as it is the same on every server. Ambit never translates: callers write this dialect too. */
public interface Dialect {
    Grammar grammar();

    EvaluationRules evaluation();

    Phrases phrases();

    EscapeSpelling escapes();

    /** Where NULLs sort unless a query says. */
    NullCollation nullOrder();

    /** Whether a name without quotes is read in lower case. If not, it is kept as it is typed. */
    boolean lowersNames();

    /** The one statement that is sent for a plan. */
    Written write(RelNode plan);

    /** A name in quotes, whatever it holds. */
    String identifier(String name);

    /** A name as a person would type it: in quotes only if it needs them. */
    String identifierIfNeeded(String name);

    /** A string literal, whatever it holds. */
    String string(String value);

    /** The names between dots that make up a schema's own. A dialect that has catalogs may put one first. */
    default List<String> partsOf(String schema) {
        return List.of(schema);
    }

    /** A table's whole name as a person would type it. */
    default String tableName(String schema, String name) {
        return Stream.concat(partsOf(schema).stream(), Stream.of(name))
                .map(this::identifierIfNeeded)
                .collect(joining("."));
    }
}
