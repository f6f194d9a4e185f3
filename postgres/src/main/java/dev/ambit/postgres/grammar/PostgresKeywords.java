package dev.ambit.postgres.grammar;

import dev.ambit.sql.parse.Keywords;
import java.util.Set;

/** PostgreSQL's classes of keywords, as {@code pg_get_keywords()} lists them. */
final class PostgresKeywords {
    private static final Set<String> RESERVED = words("""
            all analyse analyze and any array as asc asymmetric both case cast check collate column constraint create
            current_catalog current_date current_role current_time current_timestamp current_user default deferrable
            desc distinct do else end except false fetch for foreign from grant group having in initially intersect
            into lateral leading limit localtime localtimestamp not null offset on only or order placing primary
            references returning select session_user some symmetric table then to trailing true union unique user
            using variadic when where window with""");

    /** They may name a function or a type, but no table or column. */
    private static final Set<String> FUNCTION_ONLY = words("""
            authorization binary collation concurrently cross current_schema freeze full ilike inner is isnull join
            left like natural notnull outer overlaps right similar tablesample verbose""");

    /** They may name a table or a column, but no function or type. */
    static final Set<String> COLUMN_ONLY = words("""
            between bigint bit boolean char character coalesce dec decimal exists extract float greatest grouping
            inout int integer interval least national nchar none normalize nullif numeric out overlay position
            precision real row setof smallint substring time timestamp treat trim values varchar xmlattributes
            xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable""");

    /** They label an output column only after {@code AS}. */
    static final Set<String> NEED_AS = words("""
            array as char character create day except fetch filter for from grant group having hour intersect into
            isnull limit minute month notnull offset on order over overlaps precision returning second to union
            varying where window with within without year""");

    /** They begin a statement that is not a query. */
    private static final Set<String> COMMANDS = words("""
            abort alter analyse analyze begin call checkpoint close cluster comment commit copy create deallocate
            declare delete discard do drop end execute explain fetch grant import insert listen load lock merge move
            notify prepare reassign refresh reindex release reset revoke rollback savepoint security set show start
            truncate unlisten update vacuum""");

    /** Functions that need no parentheses. */
    static final Set<String> VALUES = Set.of(
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp",
            "current_user",
            "current_role",
            "session_user",
            "user",
            "current_catalog",
            "current_schema");

    static final Keywords ALL =
            new Keywords(RESERVED, FUNCTION_ONLY, COLUMN_ONLY, NEED_AS, COMMANDS, VALUES, "double quotes");

    private PostgresKeywords() {}

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
