package dev.ambit.trino;

import dev.ambit.sql.Dialect;
import dev.ambit.sql.EvaluationRules;
import dev.ambit.sql.Phrases;
import dev.ambit.sql.escape.EscapeSpelling;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.write.Writer;
import dev.ambit.sql.write.Written;
import dev.ambit.trino.grammar.Catalogs;
import dev.ambit.trino.grammar.TrinoGrammar;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.write.TrinoPhrases;
import dev.ambit.trino.write.TrinoRenderer;
import java.util.List;
import java.util.Map;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.RelNode;

/** Trino's SQL. */
final class TrinoDialect implements Dialect, EscapeSpelling {
    /** Those of JDBC's functions that Trino has under another name. */
    private static final Map<String, Map<Integer, String>> FUNCTIONS = Map.of(
            "ucase",
            Map.of(1, "upper(#1)"),
            "lcase",
            Map.of(1, "lower(#1)"),
            "ifnull",
            Map.of(2, "coalesce(#1, #2)"),
            "curdate",
            Map.of(0, "current_date"),
            "curtime",
            Map.of(0, "localtime"),
            "dayofmonth",
            Map.of(1, "day(#1)"),
            "dayofyear",
            Map.of(1, "day_of_year(#1)"),
            "left",
            Map.of(2, "substr(#1, 1, #2)"),
            "log",
            Map.of(1, "ln(#1)"));

    private final EvaluationRules evaluation = new TrinoEvaluation();
    private final Phrases phrases = new TrinoPhrases();

    @Override
    public Grammar grammar() {
        return TrinoGrammar.INSTANCE;
    }

    @Override
    public EvaluationRules evaluation() {
        return evaluation;
    }

    @Override
    public Phrases phrases() {
        return phrases;
    }

    @Override
    public EscapeSpelling escapes() {
        return this;
    }

    @Override
    public NullCollation nullOrder() {
        return NullCollation.LAST;
    }

    @Override
    public boolean lowersNames() {
        return true;
    }

    @Override
    public Written write(RelNode plan) {
        return Writer.write(plan, TrinoRenderer::new);
    }

    @Override
    public List<String> partsOf(String schema) {
        return Catalogs.partsOf(schema);
    }

    @Override
    public String identifier(String name) {
        return TrinoQuoting.identifier(name);
    }

    @Override
    public String identifierIfNeeded(String name) {
        return TrinoQuoting.identifierIfNeeded(name);
    }

    @Override
    public String string(String value) {
        return TrinoQuoting.string(value);
    }

    @Override
    public Lexer lexer(String sql) {
        return TrinoGrammar.INSTANCE.lexerWithBraces(sql);
    }

    @Override
    public Map<Integer, String> function(String name) {
        return FUNCTIONS.getOrDefault(name, Map.of());
    }
}
