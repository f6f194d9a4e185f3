package dev.ambit.sql;

import dev.ambit.sql.escape.EscapeSpelling;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.write.Written;
import org.apache.calcite.rel.RelNode;

/** One database's SQL, as far as it is the same on every server. Ambit never translates: callers write this dialect too. */
public interface Dialect {
    Grammar grammar();

    EvaluationRules evaluation();

    Phrases phrases();

    EscapeSpelling escapes();

    /** Whether NULL sorts after all values. If not, it sorts before them. */
    boolean sortsNullsHigh();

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
}
