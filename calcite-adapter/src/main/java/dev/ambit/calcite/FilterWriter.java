package dev.ambit.calcite;

import dev.ambit.core.VisibleTable;
import dev.ambit.sql.Dialect;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;

/**
 * Writes Calcite's filters as the caller's SQL, but only those that mean the same to both. The order of text, for one,
 * follows a collation in the source and code units in Calcite.
 */
final class FilterWriter {
    private final List<VisibleTable.Column> columns;
    private final RexBuilder builder;
    private final Dialect dialect;

    FilterWriter(List<VisibleTable.Column> columns, RexBuilder builder, Dialect dialect) {
        this.dialect = dialect;
        this.columns = columns;
        this.builder = builder;
    }

    /** Empty if Calcite must apply the filter itself. */
    Optional<String> write(RexNode filter) {
        return condition(RexUtil.expandSearch(builder, null, filter));
    }

    private Optional<String> condition(RexNode node) {
        if (!(node instanceof RexCall call)) {
            return column(node).map(this::name);
        }
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case AND, OR -> junction(call.getKind(), operands);
            case NOT -> condition(operands.get(0)).map(inner -> "(NOT " + inner + ")");
            case IS_NULL, IS_NOT_NULL ->
                column(operands.get(0))
                        // A composite value of NULLs "is null" to PostgreSQL, and is text to Calcite.
                        .filter(column -> CalciteType.of(column) != CalciteType.PRINTED)
                        .map(column ->
                                "(" + name(column) + " " + call.getOperator().getName() + ")");
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(operands.get(0), call.getKind(), operands.get(1))
                        .or(() -> comparison(operands.get(1), call.getKind().reverse(), operands.get(0)));
            default -> Optional.empty();
        };
    }

    private Optional<String> junction(SqlKind kind, List<RexNode> operands) {
        List<String> parts =
                operands.stream().map(this::condition).flatMap(Optional::stream).toList();
        return parts.size() < operands.size()
                ? Optional.empty()
                : Optional.of("(" + String.join(" " + kind.name() + " ", parts) + ")");
    }

    private Optional<String> comparison(RexNode left, SqlKind kind, RexNode right) {
        if (!(right instanceof RexLiteral literal) || literal.isNull()) {
            return Optional.empty();
        }
        boolean equality = kind == SqlKind.EQUALS || kind == SqlKind.NOT_EQUALS;
        return column(left)
                .flatMap(column -> literal(CalciteType.of(column), literal, equality)
                        .map(value -> CalciteType.of(column) == CalciteType.TEXT
                                ? sameText(column, value, kind)
                                : "(" + name(column) + " " + kind.sql + " " + value + ")"));
    }

    private String sameText(VisibleTable.Column column, String literal, SqlKind kind) {
        String same = "(" + dialect.phrases().sameText(name(column), literal) + ")";
        return kind == SqlKind.EQUALS ? same : "(NOT " + same + ")";
    }

    private Optional<String> literal(CalciteType column, RexLiteral literal, boolean equality) {
        SqlTypeName type = literal.getType().getSqlTypeName();
        return switch (column) {
            case SMALLINT, INTEGER, BIGINT, DECIMAL ->
                value(literal, BigDecimal.class, SqlTypeName.EXACT_TYPES.contains(type))
                        .map(BigDecimal::toPlainString);
            case BOOLEAN ->
                value(literal, Boolean.class, type == SqlTypeName.BOOLEAN).map(String::valueOf);
            case DATE ->
                value(literal, DateString.class, type == SqlTypeName.DATE).map(date -> "DATE '" + date + "'");
            case TEXT ->
                value(literal, String.class, equality && SqlTypeName.CHAR_TYPES.contains(type))
                        .filter(text -> text.indexOf('\0') < 0)
                        .map(dialect::string);
            default -> Optional.empty();
        };
    }

    private static <T> Optional<T> value(RexLiteral literal, Class<T> as, boolean comparable) {
        return comparable ? Optional.ofNullable(literal.getValueAs(as)) : Optional.empty();
    }

    private Optional<VisibleTable.Column> column(RexNode node) {
        // Calcite takes unbounded text for shorter than any bounded text, so it calls a truncating cast lossless.
        if (node instanceof RexCall cast && RexUtil.isLosslessCast(cast) && !SqlTypeUtil.isCharacter(cast.getType())) {
            return column(cast.getOperands().get(0));
        }
        return node instanceof RexInputRef input ? Optional.of(columns.get(input.getIndex())) : Optional.empty();
    }

    private String name(VisibleTable.Column column) {
        return dialect.identifier(column.name());
    }
}
