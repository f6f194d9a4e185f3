package dev.ambit.generator.schema;

import java.util.List;
import java.util.stream.Stream;

/** Conditions with XML, SQL/JSON, a database's own types and extensions. None fails on a visible row, and many do on poisoned ones. */
record WiderSql(int version, boolean hasExtensions) {
    private static final List<String> EVERYWHERE = List.of(
            "((<INT>)::unpoisoned > 4)",
            "((ROW(<INT>, <TEXT>)::pair).n < 20)",
            "((jsonb_populate_record(NULL::pair, jsonb_build_object('n', <INT>))).n > 4)",
            "EXISTS (SELECT FROM unnest(ARRAY[ROW(<INT>, 'a')::pair]) u WHERE u.n > 4)",
            "xmlexists('/a[. > 4]' PASSING xmlelement(NAME a, <INT>))",
            "EXISTS (SELECT FROM XMLTABLE('/a' PASSING xmlelement(NAME a, coalesce(<DIGITS>, '1')) COLUMNS xn int PATH '.') x WHERE x.xn > 4)");

    private static final List<String> SINCE_17 = List.of(
            "(JSON_VALUE(to_jsonb(<DIGITS>), '$' RETURNING int ERROR ON ERROR) > 4)",
            "(JSON_OBJECT('a' : <TEXT> ABSENT ON NULL)::text IS JSON OBJECT)",
            "EXISTS (SELECT FROM JSON_TABLE(to_jsonb(<DIGITS>), '$' COLUMNS (jn int PATH '$' ERROR ON ERROR)) j WHERE j.jn > 4)");

    private static final List<String> OF_EXTENSIONS = List.of(
            "((<TEXT>)::text % 'paid')",
            "((<TEXT>)::citext = 'PAID')",
            "(levenshtein(repeat('a', CASE WHEN <INT> = 7777777 THEN 300 ELSE 3 END), left(<TEXT>, 9)) < 5)");

    List<String> conditions() {
        return Stream.of(
                        EVERYWHERE,
                        version >= 17 ? SINCE_17 : List.<String>of(),
                        hasExtensions ? OF_EXTENSIONS : List.<String>of())
                .flatMap(List::stream)
                .toList();
    }

    String script() {
        String types =
                "CREATE DOMAIN unpoisoned AS int8 CHECK (VALUE <> 7777777); CREATE TYPE pair AS (n unpoisoned, t text)";
        return !hasExtensions ? types : types + """
                        ; CREATE SCHEMA ext; GRANT USAGE ON SCHEMA ext TO PUBLIC;
                        CREATE EXTENSION citext SCHEMA ext; CREATE EXTENSION pg_trgm SCHEMA ext; CREATE EXTENSION fuzzystrmatch SCHEMA ext;
                        DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = public, ext', current_database()); END $$""";
    }
}
