package dev.ambit.semantics.join;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.semantics.TableNames;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.ExpressionText;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column of a table, which may be a computed one. {@code sql} is {@code table.column}. */
public record TableField(VisibleTable table, VisibleTable.Column column, String sql) {
    public static Optional<TableField> of(VisibleModel model, VisibleTable table, String name) {
        return table.field(name)
                .map(column -> new TableField(table, column, table.sqlName() + "." + model.spell(name)));
    }

    /** Finds a name that somebody has typed. A bare one is {@code home}'s if that has it, and must else be only one table's. */
    public static TableField find(VisibleModel model, String name, VisibleTable home) {
        String bare = name.replace("\"", "").replace("`", "");
        int dot = bare.lastIndexOf('.');
        String column = bare.substring(dot + 1);
        List<TableField> found = dot >= 0
                ? among(
                        model,
                        List.of(TableNames.find(model.tables(), name.substring(0, name.lastIndexOf('.')))),
                        column)
                : home.field(column).isPresent() ? among(model, List.of(home), column) : anywhere(model, column);
        if (found.isEmpty()) {
            throw new AmbitException(SqlState.UNKNOWN_COLUMN, "column " + name + " does not exist")
                    .withHint("See describeTables, and write table.column.");
        }
        return only(found, name);
    }

    static List<TableField> among(VisibleModel model, Collection<VisibleTable> tables, String column) {
        return tables.stream()
                .flatMap(table -> of(model, table, column).stream())
                .toList();
    }

    /** Views mostly repeat the names of their tables' columns, so they are left out. */
    static List<TableField> anywhere(VisibleModel model, String column) {
        return among(
                model, model.tables().stream().filter(table -> !table.isView()).toList(), column);
    }

    static TableField only(List<TableField> found, String name) {
        if (found.size() > 1) {
            throw new AmbitException(SqlState.AMBIGUOUS_COLUMN, "the column " + name + " is ambiguous")
                    .withHint("Write one of: "
                            + found.stream().map(TableField::sql).collect(joining(", ")) + ".");
        }
        return found.get(0);
    }

    /** The stored columns that it is made from, each as {@code table.column}. */
    Set<String> inputs(VisibleModel model) {
        String expression = table.dimensionSql().get(column.name());
        return expression == null
                ? Set.of(sql)
                : new ExpressionText(model.dialect().grammar(), expression)
                        .names().stream()
                                .flatMap(name -> of(
                                        model,
                                        table,
                                        name.parts().get(name.parts().size() - 1))
                                        .stream())
                                .flatMap(input -> input.inputs(model).stream())
                                .collect(toSet());
    }

    public boolean isDate() {
        return column.type().valueType() == ValueType.DATE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableField field && sql.equals(field.sql);
    }

    @Override
    public int hashCode() {
        return sql.hashCode();
    }
}
