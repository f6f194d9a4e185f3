package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.ambit.core.VisibleMetric;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.Meaning;
import dev.ambit.core.model.Relationship;
import dev.ambit.core.model.Semantics;
import dev.ambit.core.model.TableModel;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.StoredType;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueCodec;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what one kind of caller may know of a model. */
public final class Visibility {
    private static final Set<JDBCType> SIZED = Set.of(JDBCType.NUMERIC, JDBCType.VARCHAR, JDBCType.CHAR);

    private final BoundModel model;
    private final Access access;

    /** Of each visible table and view, by the model's name for it. */
    private final Map<String, List<VisibleTable.Column>> columns = new LinkedHashMap<>();

    private final Map<String, VisibleMetric> metrics = new LinkedHashMap<>();
    private final ListMultimap<String, VisibleMetric> metricsByTable = ArrayListMultimap.create();

    private Visibility(BoundModel model, Access access) {
        this.model = model;
        this.access = access;
        model.policies().tables().stream()
                .filter(access::sees)
                .forEach(policy -> columns.put(policy.name(), columns(policy, access)));
        Maps.filterValues(model.semantics().views(), view -> view.audience().includes(access))
                .forEach((name, view) -> columns.put(name, columns(view)));
        List<String> rolledUp = model.written().semantics().rollups().values().stream()
                .flatMap(rollup -> rollup.metrics().stream())
                .flatMap(name -> Stream.ofNullable(model.semantics().metrics().get(name)))
                .flatMap(metric -> metric.tables().stream())
                .toList();
        Maps.filterValues(
                        model.semantics().metrics(), metric -> metric.audience().includes(access))
                .forEach((name, metric) -> {
                    VisibleMetric visible = new VisibleMetric(
                            name,
                            metric.written(),
                            metric.tables().stream().map(model::sqlName).toList(),
                            metric.columns().stream()
                                    .skip(1)
                                    .map(ResultColumn::type)
                                    .toList(),
                            rolledUp.containsAll(metric.tables()));
                    metrics.put(name, visible);
                    metric.tables().forEach(table -> metricsByTable.put(table, visible));
                });
    }

    public static VisibleModel of(BoundModel model, Access access) {
        Visibility visibility = new Visibility(model, access);
        return new VisibleModel(
                model.language().dialect(),
                model.language().schema(),
                visibility.columns.keySet().stream().map(visibility::table).toList(),
                Collections.unmodifiableMap(visibility.metrics),
                model.semantics().terms().entrySet().stream()
                        .filter(term -> term.getValue().audience().includes(access))
                        .map(term -> new VisibleModel.Term(
                                term.getKey(),
                                term.getValue().meaning(),
                                term.getValue().tables()))
                        .toList(),
                model.semantics().examples().stream()
                        .filter(example -> example.audience().includes(access))
                        .map(example -> new VisibleModel.Example(
                                example.written().question(), example.written().sql(), example.tables()))
                        .toList(),
                visibility.enums());
    }

    private Map<String, List<String>> enums() {
        return model.policies().tables().stream()
                .filter(access::sees)
                .flatMap(policy -> model.stored(policy).columns().stream()
                        .filter(column -> !(access.column(policy, column.name()) instanceof ColumnAccess.Hidden)))
                .map(StoredTable.Column::type)
                .filter(StoredType::isEnum)
                .collect(toMap(StoredType::name, StoredType::labels, (first, sameName) -> first));
    }

    private VisibleTable table(String name) {
        TablePolicy policy = model.policies().table(name);
        Semantics.View view = model.written().semantics().views().get(name);
        List<Relationship> relationships =
                policy == null ? requireNonNull(view).relationships() : relationships(policy);
        List<String> primaryKey = policy == null
                ? requireNonNull(model.semantics().views().get(name)).keyFor(access)
                : access.exposed(policy).primaryKey();
        return new VisibleTable(
                model.qualified(name).get(0),
                model.qualified(name).get(1),
                model.sqlName(name),
                policy == null,
                policy == null ? StoredTable.Kind.VIEW : model.stored(policy).kind(),
                policy == null
                        ? requireNonNull(view).meaning()
                        : written(policy)
                                .meaning()
                                .orComment(model.stored(policy).comment()),
                requireNonNull(columns.get(name)),
                primaryKey,
                references(name, relationships.stream()),
                List.copyOf(metricsByTable.get(name)),
                dimensions(name),
                Map.copyOf(Maps.transformValues(
                        visibleDimensions(name),
                        dimension -> dimension.written().expression())),
                policy != null ? access.exposed(policy).keys() : primaryKey.isEmpty() ? List.of() : List.of(primaryKey),
                references(
                        name,
                        Stream.ofNullable(policy)
                                .flatMap(table -> table.rows().parents().stream())
                                .map(via -> new Relationship(List.of(via.column()), via.table(), List.of(via.key())))));
    }

    private List<ListedTable.Reference> references(String table, Stream<Relationship> relationships) {
        return relationships
                .distinct()
                .filter(each -> arePlain(table, each.columns()) && arePlain(each.table(), each.keys()))
                .map(each -> new ListedTable.Reference(each.columns(), model.sqlName(each.table()), each.keys()))
                .toList();
    }

    private Map<String, BoundSemantics.Computed> visibleDimensions(String table) {
        return Maps.filterValues(
                model.semantics().dimensionsOf(model.qualified(table)),
                dimension -> dimension.audience().includes(access));
    }

    private List<VisibleTable.Column> dimensions(String table) {
        return visibleDimensions(table).values().stream()
                .map(dimension -> computed(
                        requireNonNull(dimension.column()),
                        dimension.origins(),
                        dimension.written().meaning()))
                .toList();
    }

    private List<Relationship> relationships(TablePolicy policy) {
        List<Relationship> all = new ArrayList<>();
        for (StoredTable.ForeignKey key : model.stored(policy).foreignKeys()) {
            TablePolicy target = model.policies().table(List.of(key.targetSchema(), key.targetName()));
            if (target != null) {
                all.add(new Relationship(key.columns(), target.name(), key.targetColumns()));
            }
        }
        all.addAll(written(policy).relationships());
        return all;
    }

    private boolean arePlain(String table, List<String> names) {
        return columns.getOrDefault(table, List.of()).stream()
                .filter(column -> !column.masked())
                .map(VisibleTable.Column::name)
                .toList()
                .containsAll(names);
    }

    private List<VisibleTable.Column> columns(TablePolicy policy, Access reader) {
        List<VisibleTable.Column> visible = new ArrayList<>();
        for (StoredTable.Column column : model.stored(policy).columns()) {
            ColumnAccess seen = reader.column(policy, column.name());
            if (!(seen instanceof ColumnAccess.Hidden)) {
                boolean isMasked = seen instanceof ColumnAccess.Masked;
                boolean isText = seen instanceof ColumnAccess.Masked masked && masked.isText();
                ResultColumn result = isMasked
                        ? requireNonNull(model.tables().get(policy.name()))
                                .maskResults()
                                .get(column.name())
                        : null;
                boolean ownType = !isText && result == null;
                visible.add(new VisibleTable.Column(
                        column.name(),
                        isText
                                ? values().text()
                                : result == null ? column.type().dataType() : values().type(result.typeName()),
                        ownType ? column.precision() : 0,
                        ownType ? column.scale() : 0,
                        column.nullable() || isMasked,
                        !column.generatedFrom().isEmpty(),
                        isMasked,
                        policy.isSensitive(column.name()),
                        reader.mayLookUp(policy, column.name()),
                        written(policy).column(column.name()).meaning().orComment(column.comment())));
            }
        }
        return List.copyOf(visible);
    }

    private List<VisibleTable.Column> columns(BoundSemantics.View view) {
        return Streams.zip(
                        view.columns().stream(),
                        view.origins().stream(),
                        (column, origins) -> computed(
                                column, origins, view.written().columns().get(column.label())))
                .toList();
    }

    /** A view's column, or a dimension. */
    private VisibleTable.Column computed(ResultColumn column, List<ColumnOrigin> from, @Nullable Meaning meaning) {
        List<VisibleTable.Column> origins = from.stream()
                .filter(origin -> !origin.isOpenedByView())
                .flatMap(origin -> columnsAround(origin).stream()
                        .filter(each -> each.name().equals(origin.column())))
                .toList();
        boolean masked = origins.stream().anyMatch(VisibleTable.Column::masked);
        // A column that only passes another on has its description, and the type that the mask gives that one.
        VisibleTable.Column passed =
                origins.size() == 1 && origins.get(0).name().equals(column.label()) ? origins.get(0) : null;
        DataType type = values().type(column.typeName());
        boolean hasSize = SIZED.contains(type.standard()) && column.precision() < Integer.MAX_VALUE && !masked;
        return new VisibleTable.Column(
                column.label(),
                masked && passed != null ? passed.type() : type,
                hasSize ? column.precision() : 0,
                hasSize ? column.scale() : 0,
                true,
                false,
                masked,
                origins.stream().anyMatch(VisibleTable.Column::sensitive)
                        || from.stream().anyMatch(ColumnOrigin::isOpenedByView),
                false,
                meaning != null ? meaning : passed == null ? Meaning.NONE : passed.meaning());
    }

    /** The columns of an origin's table as they are where it is read. Of a table that the caller lacks, only the masks are told. */
    private List<VisibleTable.Column> columnsAround(ColumnOrigin origin) {
        if (origin.view() == null) {
            return columns.getOrDefault(origin.table(), List.of());
        }
        TablePolicy table = requireNonNull(model.policies().table(origin.table()));
        return Lists.transform(
                columns(table, access.inside(origin.view())),
                column -> access.sees(table) ? column : column.withoutMeaning());
    }

    private ValueCodec values() {
        return model.language().kind().values();
    }

    private TableModel written(TablePolicy policy) {
        return requireNonNull(model.written().tables().get(policy.name()));
    }
}
