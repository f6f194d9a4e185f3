package dev.ambit.postgres.bind;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.OwnTypes;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.NamedValue;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A table's row as a value. The source's own type for it would show the hidden columns, so Ambit makes an anonymous record of the visible
 * ones, and keeps track of their names and types itself.
 */
final class TableRows {
    /** The name of such a value's type. The source cannot name its fields. */
    static final String RECORD = "record";

    private static final String NO_ROW = "NO ROW";

    private TableRows() {}

    /** The row type of a table that the caller sees; null if there is none. */
    static @Nullable SourceType type(String schema, String name, PostgresRules rules) {
        SourceTable table = rules.binder.catalog().table(schema, name);
        if (table == null) {
            return null;
        }
        List<SourceType.Field> fields = new ArrayList<>();
        for (RelDataTypeField column : table.getRowType().getFieldList()) {
            SourceType plain = SourceType.of(column.getType());
            String whole = rules.binder.catalog().masks(table, column.getName())
                    ? null
                    : rules.types.spelling(new OwnTypes.Use(schema, name, column.getName()));
            if (!rules.types.isHarmless(plain.spelled(plain.name()))) {
                return null;
            }
            fields.add(new SourceType.Field(column.getName(), plain.spelled(requireNonNullElse(whole, plain.name()))));
        }
        return SourceType.composite(RECORD, fields);
    }

    static boolean isOne(SourceType type) {
        return type.name().equals(RECORD) && !type.fields().isEmpty();
    }

    /** Only a subquery gives a row's fields their names, which the JSON functions show. */
    static RexNode of(List<NamedValue> columns, Position position) {
        String alias = "r";
        while (NamedValue.names(columns).contains(alias)) {
            alias += "r";
        }
        SqlTemplate.Builder template =
                SqlTemplate.named(SqlTemplate.WHOLE_ROW).text("(SELECT " + alias + " FROM (SELECT ");
        List<SourceType.Field> fields = new ArrayList<>();
        for (NamedValue column : columns) {
            template.text(fields.isEmpty() ? "" : ", ")
                    .operand(column.value())
                    .text(" AS " + Quoting.identifier(column.name()));
            fields.add(new SourceType.Field(column.name(), SourceType.of(column.value())));
        }
        return template.text(") " + alias + ")")
                .trait(Trait.TOTAL)
                .build(SourceType.composite(RECORD, fields), position);
    }

    /** {@code NULL::orders}, or {@code ROW(...)::orders}. */
    static RexNode cast(RexNode value, SourceType type, Position position) {
        if (value.equals(Literal.NULL)) {
            return SqlTemplate.named(NO_ROW)
                    .text("CAST(NULL AS record)")
                    .trait(Trait.TOTAL)
                    .build(type, position);
        } else if (!Containers.isRow(value)) {
            throw Binder.error(
                    SqlState.UNSUPPORTED, position, "only NULL and ROW(...) can be cast to a table's row type");
        }
        List<RexNode> items = ((RexCall) value).getOperands();
        if (items.size() != type.fields().size()) {
            throw Binder.error(
                    "42846",
                    position,
                    "cannot cast a row of " + items.size() + " values to one of "
                            + type.fields().size());
        }
        return converted(items, type, position);
    }

    static boolean isNull(RexNode value) {
        return SqlTemplate.isNamed(value, NO_ROW);
    }

    /** A row of this type, all of whose fields are NULL. Unlike a NULL record, it tells the source their names. */
    static RexNode empty(SourceType type, Position position) {
        return converted(null, type, position);
    }

    static RexNode field(RexNode row, int index, Position position) {
        SourceType type = SourceType.of(row);
        return SqlTemplate.named("FIELD " + index)
                .text("(SELECT u.f" + index + " FROM unnest(ARRAY[")
                .operand(row)
                .text("]) u" + definitions(type, position) + ")")
                .build(
                        type.fields()
                                .get(index)
                                .type()
                                .spelled(type.fields().get(index).type().name()),
                        position);
    }

    /** The list that tells the source the columns of a function which gives such rows. */
    static String definitions(SourceType type, Position position) {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < type.fields().size(); i++) {
            list.add("f" + i + " " + nameOf(type.fields().get(i), position));
        }
        return list.toString();
    }

    /** Without {@code items}, each field is NULL. */
    private static RexNode converted(@Nullable List<RexNode> items, SourceType type, Position position) {
        List<NamedValue> columns = new ArrayList<>();
        for (SourceType.Field field : type.fields()) {
            String name = nameOf(field, position);
            SqlTemplate.Builder value = SqlTemplate.named("CAST AS " + name);
            if (items == null) {
                // A domain may forbid NULL, but is not asked about a subquery without rows.
                value.text("(SELECT CAST(NULL AS " + name + ") WHERE false)");
            } else {
                value.text("CAST(").operand(items.get(columns.size())).text(" AS " + name + ")");
            }
            columns.add(new NamedValue(field.name(), value.build(field.type(), position)));
        }
        return of(columns, position);
    }

    private static String nameOf(SourceType.Field field, Position position) {
        if (field.type().name().isEmpty()) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            position,
                            "the type of this row's field \"" + field.name() + "\" is not known")
                    .withHint("Cast it where the row is made, or select it from its table.");
        }
        return field.type().name();
    }
}
