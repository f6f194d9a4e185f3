package dev.ambit.agent.access;

import dev.ambit.core.Query;
import dev.ambit.core.model.DimensionModel;
import dev.ambit.core.model.MetricModel;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.core.model.Semantics;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.syntax.Token;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The model's views that a query may read. A plan no longer knows them, so any name that is a view's counts. */
final class ViewsRead {
    private final Grammar grammar;
    private final Semantics semantics;
    private final Collection<Map<String, DimensionModel>> dimensions;
    private final Set<String> names = new HashSet<>();

    private ViewsRead(Grammar grammar, PolicyModel model) {
        this.grammar = grammar;
        this.semantics = model.semantics();
        this.dimensions = model.dimensions().values();
    }

    static Set<String> by(Query query, Grammar grammar, PolicyModel model) {
        ViewsRead search = new ViewsRead(grammar, model);
        search.follow(query.sql(), query.questionMarks());
        search.names.retainAll(model.semantics().views().keySet());
        return search.names;
    }

    private void follow(String sql, boolean questionMarks) {
        for (Token token : grammar.tokens(sql, questionMarks)) {
            if ((token.type() == Token.Type.WORD || token.type() == Token.Type.QUOTED_NAME)
                    && names.add(token.text())) {
                followDefinitions(token.text());
            }
        }
    }

    private void followDefinitions(String name) {
        Semantics.View view = semantics.views().get(name);
        if (view != null) {
            follow(view.sql(), false);
        }
        dimensions.stream()
                .flatMap(ofTable -> Stream.ofNullable(ofTable.get(name)))
                .forEach(dimension -> follow(dimension.expression(), false));
        MetricModel metric = semantics.metrics().get(name);
        if (metric != null && metric.calculation() instanceof MetricModel.Aggregated own) {
            follow(own.expression(), false);
            if (own.filter() != null) {
                follow(own.filter(), false);
            }
        } else if (metric != null && metric.calculation() instanceof MetricModel.Formula formula) {
            follow(formula.sql(), false);
        }
    }
}
