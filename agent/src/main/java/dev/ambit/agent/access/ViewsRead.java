package dev.ambit.agent.access;

import dev.ambit.core.Query;
import dev.ambit.core.model.Semantics;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.syntax.Token;
import java.util.HashSet;
import java.util.Set;

/** The model's views that a query may read. A plan no longer knows them, so any name that is a view's counts. */
final class ViewsRead {
    private final Grammar grammar;
    private final Semantics semantics;
    private final Set<String> names = new HashSet<>();

    private ViewsRead(Grammar grammar, Semantics semantics) {
        this.grammar = grammar;
        this.semantics = semantics;
    }

    static Set<String> by(Query query, Grammar grammar, Semantics semantics) {
        ViewsRead search = new ViewsRead(grammar, semantics);
        search.follow(query.sql(), query.questionMarks());
        search.names.retainAll(semantics.views().keySet());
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
        Semantics.Metric metric = semantics.metrics().get(name);
        if (metric != null) {
            follow(metric.expression(), false);
            if (metric.filter() != null) {
                follow(metric.filter(), false);
            }
        }
    }
}
