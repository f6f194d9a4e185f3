package dev.ambit.mysql;

import dev.ambit.mysql.grammar.MysqlGrammar;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.mysql.write.MysqlPhrases;
import dev.ambit.mysql.write.MysqlRenderer;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.EvaluationRules;
import dev.ambit.sql.Phrases;
import dev.ambit.sql.escape.EscapeSpelling;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.write.Writer;
import dev.ambit.sql.write.Written;
import java.util.Map;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.RelNode;

/** The SQL of MySQL and MariaDB. */
final class MysqlDialect implements Dialect, EscapeSpelling {
    private final EvaluationRules evaluation = new MysqlEvaluation();
    private final Phrases phrases = new MysqlPhrases();

    @Override
    public Grammar grammar() {
        return MysqlGrammar.INSTANCE;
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
        return NullCollation.LOW;
    }

    @Override
    public boolean lowersNames() {
        return false;
    }

    @Override
    public Written write(RelNode plan) {
        return Writer.write(plan, MysqlRenderer::new);
    }

    @Override
    public String identifier(String name) {
        return MysqlQuoting.identifier(name);
    }

    @Override
    public String identifierIfNeeded(String name) {
        return MysqlQuoting.identifierIfNeeded(name);
    }

    @Override
    public String string(String value) {
        return MysqlQuoting.string(value);
    }

    @Override
    public Lexer lexer(String sql) {
        return MysqlGrammar.INSTANCE.lexerWithBraces(sql);
    }

    /** MySQL has JDBC's functions under their own names. */
    @Override
    public Map<Integer, String> function(String name) {
        return Map.of();
    }
}
