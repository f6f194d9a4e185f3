package dev.ambit.postgres.bind;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.AllowedFunction;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** The functions that give composite values. It follows their types, so that the fields of their results are known. */
final class RowResults {
    private static final Set<String> SAME = Set.of(
            "any_value",
            "array_append",
            "array_cat",
            "array_remove",
            "array_replace",
            "array_reverse",
            "array_sample",
            "array_shuffle",
            "array_sort",
            "first_value",
            "lag",
            "last_value",
            "lead",
            "max",
            "min",
            "nth_value",
            "trim_array");
    private static final Set<String> GIVING_LEXEMES =
            Set.of("array_to_tsvector", "setweight", "strip", "to_tsvector", "ts_delete", "ts_filter");
    private static final SourceType TSVECTOR = BuiltInTypes.named("tsvector");

    private RowResults() {}

    /** Such a function makes a row of its first argument's type from JSON or an {@code hstore}. */
    static boolean populates(AllowedFunction function) {
        return function.name().matches("(jsonb?_)?populate_record(set|_valid)?");
    }

    /** The type of a call, of which {@code otherwise} is known apart from this. */
    static SourceType of(AllowedFunction function, List<RexNode> arguments, SourceType otherwise) {
        String name = function.name();
        SourceType first = arguments.isEmpty() ? SourceType.UNKNOWN : SourceType.of(arguments.get(0));
        if (function.columns().size() > 1) {
            return withColumns(function.columns());
        } else if (populates(function) && !name.endsWith("_valid")) {
            return first;
        } else if (!function.isBuiltIn()) {
            return otherwise;
        } else if (GIVING_LEXEMES.contains(name)) {
            return TSVECTOR;
        } else if (name.equals("unnest") && first.isSameAs(TSVECTOR)) {
            return withColumns(List.of("lexeme", "positions", "weights"));
        } else if (!first.holdsRows()) {
            return otherwise;
        }
        return switch (name) {
            case "unnest" -> requireNonNullElse(first.element(), otherwise);
            case "array_agg", "array_fill", "array_prepend" -> first.asArray("");
            default -> SAME.contains(name) ? first : otherwise;
        };
    }

    private static SourceType withColumns(List<String> names) {
        return SourceType.composite("", Lists.transform(names, name -> new SourceType.Field(name, SourceType.UNKNOWN)));
    }

    /** The source makes each field from its text, and so runs the checks of the fields' domains. */
    static RexNode populated(
            PostgresRules rules, Expr.Call call, AllowedFunction function, List<RexNode> arguments, SourceType result) {
        Position position = call.position();
        SourceType row = SourceType.of(arguments.get(0));
        if ((row.fields().isEmpty() && !row.name().equals(TableRows.RECORD))
                || !rules.types.isHarmless(row)
                || call.arguments().get(0).name() != null) {
            throw Binder.error(
                            SqlState.UNSUPPORTED, position, function.name() + " does not support this first argument")
                    .withHint("Write NULL::your_type.");
        }
        boolean isNull = TableRows.isNull(arguments.get(0));
        boolean givesOneRow = function.kind() == AllowedFunction.Kind.SCALAR && result.holdsRows();
        SqlTemplate.Builder template = SqlTemplate.named(function.name());
        if (isNull) {
            arguments.set(0, TableRows.empty(row, position));
        }
        // Without a document the result is the first argument, which must stay NULL. COALESCE lets it stand in FROM.
        if (isNull && givesOneRow) {
            template.text("COALESCE(CASE WHEN ").operand(arguments.get(1)).text(" IS NOT NULL THEN ");
        }
        return CallText.withArguments(template, call, function, arguments, "")
                .text(isNull && givesOneRow ? " END)" : "")
                .trait(Trait.SET_RETURNING, function.kind() == AllowedFunction.Kind.SET_RETURNING)
                .build(result, position);
    }
}
