package dev.ambit.trino.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.bind.Namespace;
import dev.ambit.sql.bind.Relation;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.From;
import dev.ambit.sql.template.SqlTemplate;
import dev.ambit.trino.grammar.TrinoQuoting;
import dev.ambit.trino.grammar.TypeTree;
import dev.ambit.trino.value.Digits;
import dev.ambit.trino.value.TrinoTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds arrays, rows, their elements and fields, and {@code UNNEST}. The types inside one are known as far as its own type's name tells them. */
record TrinoContainers(TrinoRules rules, ExpressionBinder expressions) {
    static SourceType arrayOf(SourceType element) {
        return TrinoTypes.declared(element)
                .map(known -> TrinoTypes.named("array(" + known.sql() + ")"))
                .orElse(SourceType.UNKNOWN);
    }

    /** That of an array's elements, or of a map's values. */
    static SourceType elementOf(SourceType container) {
        return TrinoTypes.declared(container)
                .filter(type -> type.base().matches("array|map"))
                .map(type ->
                        TrinoTypes.of(type.parts().get(type.parts().size() - 1).type()))
                .orElse(SourceType.UNKNOWN);
    }

    RexNode array(Expr.ArrayOf array) {
        List<RexNode> items = expressions.bindAll(array.items());
        Typing common = Typing.choice(rules.typesOf(items));
        return new Typing(arrayOf(common.type()), common.isSafe())
                .build(SqlTemplate.named("ARRAY").text("ARRAY[").operands(items).text("]"), array.position());
    }

    RexNode row(Expr.Row row) {
        return Typing.safe(SourceType.UNKNOWN)
                .build(
                        SqlTemplate.named("ROW")
                                .text("ROW(")
                                .operands(expressions.bindAll(row.items()))
                                .text(")"),
                        row.position());
    }

    RexNode element(Expr.Subscript subscript) {
        RexNode result = expressions.bind(subscript.operand());
        for (Expr.Index index : subscript.indexes()) {
            if (index.slice() || index.upper() == null) {
                throw Binder.error(SqlState.SYNTAX, subscript.position(), "Trino has no slices in brackets")
                        .withHint("Write slice(array, start, length).");
            }
            SqlTemplate.Builder template = SqlTemplate.named("ELEMENT")
                    .text("(")
                    .operand(result)
                    .text(")[")
                    .operand(expressions.bind(index.upper()))
                    .text("]");
            result = template.build(elementOf(SourceType.of(result)), subscript.position());
        }
        return result;
    }

    RexNode field(Expr.Field field) {
        String name = field.name();
        if (name == null) {
            throw Binder.error(SqlState.SYNTAX, field.position(), ".* can stand only by itself in a select list");
        }
        RexNode row = expressions.bind(field.operand());
        SourceType type = fieldsOf(SourceType.of(row)).stream()
                .filter(part -> part.name().equalsIgnoreCase(name))
                .findFirst()
                .map(part -> TrinoTypes.of(part.type()))
                .orElse(SourceType.UNKNOWN);
        return Typing.safe(type)
                .build(
                        SqlTemplate.named("FIELD").text("(").operand(row).text(")." + TrinoQuoting.identifier(name)),
                        field.position());
    }

    List<NamedValue> fields(Expr.Field all) {
        RexNode row = expressions.bind(all.operand());
        List<TypeTree.Part> parts = fieldsOf(SourceType.of(row));
        if (parts.isEmpty()) {
            throw Binder.error(SqlState.UNSUPPORTED, all.position(), "the fields of this value are not known")
                    .withHint("Name each one, or cast the value to a ROW type.");
        }
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new NamedValue(
                        parts.get(i).name(),
                        Typing.safe(TrinoTypes.of(parts.get(i).type()))
                                .build(
                                        SqlTemplate.named("FIELD")
                                                .text("(")
                                                .operand(row)
                                                .text(")[" + (i + 1) + "]"),
                                        all.position())))
                .toList();
    }

    /** Where an operand's type is not known, the alias tells how many columns there are. Trino refuses a wrong count. */
    Relation unnest(List<Expr> arguments, boolean ordinality, From.@Nullable Alias alias, Position position) {
        List<RexNode> operands = arguments.stream()
                .map(each -> expressions.bindPlain(each, "UNNEST"))
                .toList();
        List<String> names = new ArrayList<>();
        List<SourceType> types = new ArrayList<>();
        for (RexNode operand : operands) {
            List<TypeTree.Part> columns = columnsOf(SourceType.of(operand));
            columns.forEach(column -> types.add(TrinoTypes.of(column.type())));
            columns.forEach(column -> names.add(column.name()));
        }
        if (ordinality) {
            names.add("");
            types.add(Digits.bigint(10));
        }
        boolean isKnown = operands.stream()
                .allMatch(operand -> TrinoTypes.declared(SourceType.of(operand)).isPresent());
        List<String> labels = alias == null || alias.columns().isEmpty() ? names : alias.columns();
        RelDataType rowType = Algebra.rowType(
                isKnown && labels.size() == types.size()
                        ? types
                        : Collections.nCopies(labels.size(), SourceType.UNKNOWN));
        RexNode call = Typing.safe(SourceType.UNKNOWN)
                .build(
                        SqlTemplate.named("UNNEST")
                                .text("UNNEST(")
                                .operands(operands)
                                .text(ordinality ? ") WITH ORDINALITY" : ")"),
                        position);
        List<NamedValue> columns = Namespace.columnsOf(rowType, labels);
        return new Relation(
                LogicalTableFunctionScan.create(rules.binder().cluster(), List.of(), call, null, rowType, null),
                alias == null ? new Namespace(columns, List.of(), List.of()) : Namespace.of(alias.name(), columns));
    }

    /** An array of rows gives their fields, and a map its keys and its values. Any other value counts as giving one column. */
    private static List<TypeTree.Part> columnsOf(SourceType container) {
        List<TypeTree.Part> parts =
                TrinoTypes.declared(container).map(TypeTree::parts).orElse(List.of());
        if (parts.isEmpty()) {
            return List.of(new TypeTree.Part("", "", new TypeTree("unknown", List.of(), List.of())));
        }
        return parts.size() == 1 && parts.get(0).type().base().equals("row")
                ? parts.get(0).type().parts()
                : parts;
    }

    private static List<TypeTree.Part> fieldsOf(SourceType row) {
        return TrinoTypes.declared(row)
                .filter(type -> type.base().equals("row"))
                .map(TypeTree::parts)
                .orElse(List.of());
    }
}
