package dev.ambit.postgres.bind;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.SubqueryBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Binds the XML and JSON forms, which the grammar has spelled out. Each can fail. */
record PhraseBinder(PostgresRules rules, ExpressionBinder expressions) {
    private static final Set<String> SINCE_16 =
            Set.of("is json", "json_array", "json_array of rows", "json_arrayagg", "json_object", "json_objectagg");

    RexNode bind(Expr.Phrase phrase) {
        if (!phrase.columns().isEmpty()) {
            throw Binder.error(
                    SqlState.SYNTAX, phrase.position(), spelling(phrase) + " can stand only by itself in FROM");
        }
        return call(phrase);
    }

    /** The same, but it may be a table. */
    RexNode call(Expr.Phrase phrase) {
        Position position = phrase.position();
        int since = SINCE_16.contains(phrase.name()) ? 16 : phrase.name().startsWith("json") ? 17 : 0;
        if (rules.version < since) {
            return asOrdinaryCall(phrase, since);
        } else if (phrase.name().endsWith("agg")) {
            return aggregate(phrase);
        }
        SqlTemplate.Builder template = SqlTemplate.named(spelling(phrase));
        SourceType type = SourceType.UNKNOWN;
        for (int i = 0; i < phrase.operands().size(); i++) {
            Expr operand = phrase.operands().get(i);
            template.text(phrase.pieces().get(i));
            if (operand instanceof Expr.TypeSlot slot) {
                Casts.Target target = Casts.target(slot.type(), rules).requireNamed(slot.position());
                template.text(target.sql());
                type = target.type().holdsRows() && phrase.columns().isEmpty() ? target.type() : type;
            } else if (phrase.name().endsWith("of rows") && operand instanceof Expr.Subquery rows) {
                template.operand(oneColumn(rows));
            } else {
                template.operand(rules.macros.shown(expressions.bind(operand), position));
            }
        }
        return template.text(phrase.pieces().get(phrase.operands().size()))
                .build(phrase.name().startsWith("is ") ? SourceType.BOOLEAN : type, position);
    }

    private RexNode oneColumn(Expr.Subquery syntax) {
        SubqueryBinder.Subquery rows = expressions.subqueries().rows(syntax);
        if (rows.types().size() != 1) {
            throw Binder.error(SqlState.SYNTAX, syntax.position(), "subquery must return only one column");
        }
        return rows.value();
    }

    private RexNode aggregate(Expr.Phrase phrase) {
        StringBuilder tail = new StringBuilder(phrase.pieces().get(1));
        if (Iterables.getLast(phrase.operands()) instanceof Expr.TypeSlot slot) {
            tail.append(Casts.target(slot.type(), rules)
                            .requireNamed(slot.position())
                            .sql())
                    .append(phrase.pieces().get(2));
        }
        return new AggregateCalls(expressions)
                .ofJson((Expr.Call) phrase.operands().get(0), tail.toString());
    }

    /** To an older server the keyword is a function's name, which the allowlist must have. */
    private RexNode asOrdinaryCall(Expr.Phrase phrase, int since) {
        List<String> name = List.of(phrase.name());
        if (!(rules.hasFunction(name) || phrase.name().equals("json"))
                || !String.join("", phrase.pieces()).matches("\\w+\\([ ,]*\\)")) {
            throw Binder.error(
                    phrase.name().startsWith("is ") ? SqlState.SYNTAX : SqlState.UNKNOWN_FUNCTION,
                    phrase.position(),
                    "this use of " + spelling(phrase) + " needs PostgreSQL " + since + ", and the source has version "
                            + rules.version);
        }
        List<Expr.Argument> arguments = phrase.operands().stream()
                .map(value -> new Expr.Argument(null, false, value))
                .toList();
        return expressions.bind(new Expr.Call(name, arguments, Expr.Aggregation.NONE, null, phrase.position()));
    }

    private static String spelling(Expr.Phrase phrase) {
        return Ascii.toUpperCase(phrase.name().replace(" of rows", ""));
    }
}
