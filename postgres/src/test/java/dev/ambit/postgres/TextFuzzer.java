package dev.ambit.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.allow.OwnTypes;
import dev.ambit.postgres.bind.PostgresRules;
import dev.ambit.postgres.bind.Vocabulary;
import dev.ambit.postgres.system.SystemCatalog;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.BindingRules;
import dev.ambit.sql.bind.Catalog;
import dev.ambit.sql.parse.Parser;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** For Jazzer: any text gives a tree, and then a statement, or a clean refusal. Run it as {@code docs/design.md} says. */
public final class TextFuzzer {
    private static final SourceTable TABLE = new SourceTable(
            "public",
            "t",
            Algebra.rowType(
                    List.of("a", "b", "j"),
                    List.of(BuiltInTypes.named("int4"), SourceType.TEXT, BuiltInTypes.named("jsonb"))),
            List.of("a"),
            List.of(List.of("a")),
            Set.of("a"));

    private static final Catalog CATALOG = new Catalog() {
        @Override
        public String defaultSchema() {
            return "public";
        }

        @Override
        public SourceTable table(String schema, String name) {
            return name.equals("t") ? TABLE : null;
        }

        @Override
        public Map<String, String> tableNames() {
            return Map.of("orders", "orders");
        }

        @Override
        public boolean shows(String schema, String table, String column) {
            return true;
        }
    };

    private static final Dialect DIALECT = new PostgresKind().dialect();
    private static final Vocabulary VOCABULARY = new Vocabulary(Allowlist.standard(), OwnTypes.NONE, List.of(), 18);
    private static final BindingRules.Factory RULES =
            (binder, parsed) -> new PostgresRules(binder, parsed, VOCABULARY, SystemCatalog.NONE, List.of());

    private static List<String> seeds;

    private TextFuzzer() {}

    /** The first bytes choose a seed and a stretch of it, which the rest replace. Few texts made from nothing get far. */
    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length >= 3) {
            String seed = seeds().get(Byte.toUnsignedInt(input[0]) % seeds().size());
            int start = Math.min(Byte.toUnsignedInt(input[1]), seed.length());
            int end = Math.min(start + Byte.toUnsignedInt(input[2]), seed.length());
            sqlStateOf(
                    seed.substring(0, start) + new String(input, 3, input.length - 3, UTF_8) + seed.substring(end),
                    input[0] < 0);
        }
    }

    static List<String> seeds() throws IOException {
        if (seeds == null) {
            seeds = Resources.readLines(Resources.getResource(TextFuzzer.class, "seeds.sql"), UTF_8);
        }
        return seeds;
    }

    /** Null if the text becomes a statement. Anything but a refusal that blames the text is thrown. */
    static String sqlStateOf(String sql, boolean questionMarks) {
        try {
            DIALECT.write(
                    Binder.query(DIALECT, RULES, Parser.query(DIALECT.grammar(), sql, questionMarks, 200), CATALOG)
                            .limitedTo(100, DIALECT.phrases())
                            .plan());
            return null;
        } catch (AmbitException e) {
            if (e.sqlState().equals(SqlState.INTERNAL)) {
                throw e;
            }
            return e.sqlState();
        }
    }
}
