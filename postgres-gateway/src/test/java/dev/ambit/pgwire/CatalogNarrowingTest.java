package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaving out rows of the catalog changes no answer. Below an {@code OFFSET}, none is left out. */
class CatalogNarrowingTest {
    private static final Pattern TABLE = Pattern.compile("(?<=FROM |JOIN )(pg_|information_schema\\.)\\w+");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a.attname FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid WHERE c.relname IN ('orders', 'users')",
                "SELECT c.relname, k.conname FROM pg_class c LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND c.relname = 'orders'",
                "SELECT c.relname, k.conname FROM pg_class c LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND k.conname = 'users_pkey'",
                "SELECT c.relname, k.conname FROM pg_class c RIGHT JOIN pg_constraint k ON k.conrelid = c.oid AND k.conname = 'users_pkey'",
                "SELECT c.relname, k.conname FROM pg_class c FULL JOIN pg_constraint k ON k.conrelid = c.oid AND c.relname = 'users'",
                "SELECT c.relname, k.conname FROM pg_class c FULL JOIN pg_constraint k ON k.conrelid = c.oid WHERE k.conname = 'users_pkey'",
                "SELECT c.relname FROM pg_class c WHERE NOT EXISTS (SELECT FROM pg_attribute a WHERE a.attrelid = c.oid AND a.attname = 'id')",
                "SELECT c.relname, (SELECT count(*) FROM pg_type t WHERE c.relname = 'users') FROM pg_class c",
                "SELECT c.relname, x.attname FROM pg_class c LEFT JOIN LATERAL (SELECT attname FROM pg_attribute a WHERE a.attrelid = c.oid ORDER BY attnum LIMIT 2) x ON true WHERE c.relname LIKE 'order%'",
                "SELECT * FROM (SELECT relname, rank() OVER (ORDER BY relname) FROM pg_class c) x WHERE relname = 'users'",
                "SELECT count(*) FROM (SELECT relname FROM pg_class c ORDER BY relname LIMIT 1) x WHERE relname = 'users'",
                "SELECT relname FROM pg_class c WHERE relname = 'users' OR relname NOT IN ('orders')",
                "SELECT relname FROM pg_class c WHERE relname LIKE 'order\\_item_' AND relname LIKE '_rder%'",
                "SELECT relname FROM pg_class c WHERE relname ~ '^(order.*)$' COLLATE \"default\"",
                "SELECT relname FROM pg_class c WHERE relname ~ '^(users|orders)$' AND relname ~ '^(u.ers)$'",
                "SELECT typname, format_type(' 023', NULL), format_type(t.oid, NULL) FROM pg_type t WHERE t.oid IN ('023', 25)",
                "SELECT typname FROM pg_type t WHERE typname = 'int4   '::bpchar OR typname = 'textual'::varchar(4)",
                "SELECT c.oid::regclass, relname::regclass, to_regclass(relname), obj_description(c.oid) FROM pg_class c WHERE relname = 'orders'",
                "SELECT pg_get_constraintdef(k.oid), count(*) FROM pg_constraint k WHERE conrelid = 'orders'::regclass GROUP BY pg_get_constraintdef(k.oid)",
                "SELECT c.* FROM information_schema.columns c JOIN information_schema.tables t USING (table_schema, table_name) WHERE t.table_name = 'tickets'",
                "SELECT count(*) FROM information_schema.columns c WHERE table_schema = 'public' AND column_name = 'id'"
            })
    void theAnswerIsThatOfTheWholeTables(String sql) throws SQLException {
        String whole = TABLE.matcher(sql).replaceAll("(SELECT * FROM $0 OFFSET 0)");
        try (Connection admin = GatewayFixture.shop().connect("admin")) {
            assertThat(rows(admin, sql)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows(admin, whole));
        }
    }
}
