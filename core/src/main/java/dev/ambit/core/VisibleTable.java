package dev.ambit.core;

import dev.ambit.core.model.Meaning;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.value.DataType;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table or a view as one caller sees it, with what the model says of it.
 *
 * @param isView whether the model defines it
 * @param metrics those that count its rows, be it among others
 * @param dimensions its computed columns
 * @param dimensionSql the expression of each, by name
 * @param keys each set of columns in which no two rows agree
 * @param policyReferences the {@code via} of its policy, if both of its ends are visible and unmasked
 */
public record VisibleTable(
        String schema,
        String name,
        String sqlName,
        boolean isView,
        StoredTable.Kind kind,
        Meaning meaning,
        List<VisibleTable.Column> columns,
        List<String> primaryKey,
        List<Reference> references,
        List<VisibleMetric> metrics,
        List<VisibleTable.Column> dimensions,
        Map<String, String> dimensionSql,
        List<List<String>> keys,
        List<Reference> policyReferences)
        implements ListedTable {

    /**
     * A visible column. A masked one has the type of its mask's result.
     *
     * @param sensitive whether it has a mask, even if the caller sees through it
     * @param allowsLookup whether the caller may use {@code MATCHES} on it
     */
    public record Column(
            String name,
            DataType type,
            int precision,
            int scale,
            boolean nullable,
            boolean isGenerated,
            boolean masked,
            boolean sensitive,
            boolean allowsLookup,
            Meaning meaning)
            implements ListedTable.Column {
        public Column withoutMeaning() {
            return new Column(
                    name, type, precision, scale, nullable, isGenerated, masked, sensitive, allowsLookup, Meaning.NONE);
        }

        @Override
        public String typeName() {
            return type.name();
        }

        @Override
        public @Nullable String comment() {
            return meaning.description();
        }
    }

    @Override
    public @Nullable String comment() {
        return meaning.description();
    }

    @Override
    public Optional<VisibleTable.Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }

    /** One of its columns, or of its computed ones. */
    public Optional<VisibleTable.Column> field(String fieldName) {
        return column(fieldName)
                .or(() -> dimensions.stream()
                        .filter(each -> each.name().equals(fieldName))
                        .findFirst());
    }
}
