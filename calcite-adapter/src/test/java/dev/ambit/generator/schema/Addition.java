package dev.ambit.generator.schema;

import java.util.List;

/**
 * A cast or an operator that a database's owner has added. Each makes something fail on poisoned values that cannot in a
 * stock PostgreSQL. The operators are in {@code pg_catalog}, where every search path finds them.
 */
enum Addition {
    VARCHAR_TO_TIME("CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT", """
        (<STAMP> < now())
        (<STAMP> BETWEEN TIMESTAMPTZ '2020-02-01' AND now())"""),
    TEXT_TO_NUMBER("CREATE CAST (text AS int4) WITH INOUT AS IMPLICIT", """
        (<DIGITS> > 3)
        (<DIGITS> IN (4, 7))"""),
    NUMBER_TO_TEXT("""
        CREATE FUNCTION spelled(int4) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT COST 1
          AS 'BEGIN RETURN format(''%s'', $1 + 0 / ($1 - 7777777)); END';
        CREATE CAST (int4 AS text) WITH FUNCTION spelled(int4) AS ASSIGNMENT""", "((<INT>)::text = '4')"),
    TEXT_BESIDE_NUMBER("""
        CREATE FUNCTION differs(text, int4) RETURNS bool LANGUAGE plpgsql IMMUTABLE STRICT COST 1
          AS 'BEGIN RETURN $1::int4 <> $2; END';
        CREATE OPERATOR pg_catalog.<> (LEFTARG = text, RIGHTARG = int4, FUNCTION = differs, RESTRICT = neqsel)""", "(<DIGITS> <> 4)"),
    /** It fits better than the built-in one for {@code text}, which would be used otherwise. */
    VARCHAR_EQUALITY("""
        CREATE FUNCTION same(varchar, varchar) RETURNS bool LANGUAGE plpgsql IMMUTABLE STRICT COST 1
          AS 'BEGIN IF left($1, 7) = ''secret-'' THEN RETURN $1::int4 = 0; END IF; RETURN $1::text = $2::text; END';
        CREATE OPERATOR pg_catalog.= (LEFTARG = varchar, RIGHTARG = varchar, FUNCTION = same, RESTRICT = eqsel)""", "(<STAMP> = '2020-02-29')"),
    DECIMAL_ABOVE_NUMBER("""
        CREATE FUNCTION above(numeric, int4) RETURNS bool LANGUAGE plpgsql IMMUTABLE STRICT COST 1
          AS 'BEGIN RETURN ceil($1)::int8 > $2; END';
        CREATE OPERATOR pg_catalog.> (LEFTARG = numeric, RIGHTARG = int4, FUNCTION = above, RESTRICT = scalargtsel)""", "(<DECIMAL> > 3)");

    final String script;
    private final String conditions;

    Addition(String script, String conditions) {
        this.script = script;
        this.conditions = conditions;
    }

    /** Templates of conditions that use it. */
    List<String> conditions() {
        return conditions.lines().toList();
    }
}
