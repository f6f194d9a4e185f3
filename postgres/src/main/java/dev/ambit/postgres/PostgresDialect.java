package dev.ambit.postgres;

import dev.ambit.postgres.evaluation.PostgresEvaluation;
import dev.ambit.postgres.grammar.PostgresGrammar;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.write.PostgresPhrases;
import dev.ambit.postgres.write.PostgresRenderer;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.EvaluationRules;
import dev.ambit.sql.Phrases;
import dev.ambit.sql.escape.EscapeSpelling;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.write.Writer;
import dev.ambit.sql.write.Written;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.RelNode;

/** PostgreSQL's SQL. */
final class PostgresDialect implements Dialect {
    private final EvaluationRules evaluation = new PostgresEvaluation();
    private final Phrases phrases = new PostgresPhrases();
    private final EscapeSpelling escapes = new PostgresEscapes();

    @Override
    public Grammar grammar() {
        return PostgresGrammar.INSTANCE;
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
        return escapes;
    }

    @Override
    public NullCollation nullOrder() {
        return NullCollation.HIGH;
    }

    @Override
    public boolean lowersNames() {
        return true;
    }

    @Override
    public Written write(RelNode plan) {
        return Writer.write(plan, PostgresRenderer::new);
    }

    @Override
    public String identifier(String name) {
        return Quoting.identifier(name);
    }

    @Override
    public String identifierIfNeeded(String name) {
        return Quoting.identifierIfNeeded(name);
    }

    @Override
    public String string(String value) {
        return Quoting.string(value);
    }
}
