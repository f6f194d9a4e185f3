package dev.ambit.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceTable;
import dev.ambit.core.model.RollupModel;
import dev.ambit.policy.Computation;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.rollup.Rollup;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.Phrases;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Lays out a rollup's table, and writes the query that fills it. */
record RollupTable(String name, RollupModel written, RollupSource source) {
    private static final int DIGITS = 12;
    private static final Pattern OF_ZONES = Pattern.compile("(?i)zone|tz|unix|epoch|timestamp");

    /** {@code time} is the column whose periods are a further key. */
    BoundRollup.Usable of(List<String> keys, Optional<String> time, RollupMeasures measures) {
        Phrases phrases = source.dialect().phrases();
        List<String> values = new ArrayList<>(Lists.transform(keys, source::quoted));
        List<String> groups = new ArrayList<>(values);
        List<RexNode> keyValues = values.stream().map(source::value).toList();
        // 'ann' and 'Ann' may be equal to the source, and still be two users to the policy.
        Streams.forEachPair(keys.stream(), keyValues.stream(), (key, value) -> {
            if (source.stored()
                    .column(key)
                    .filter(column -> source.valueType(key).isWhole() || source.isDate(key))
                    .isEmpty()) {
                groups.add(phrases.exactForm(source.quoted(key)));
            }
        });
        time.ifPresent(column -> {
            values.add(phrases.earliest(source.quoted(column)));
            groups.add(phrases.startOfPeriod(requireNonNull(written.grain()).word(), source.quoted(column)));
        });
        int firstSubtotal = values.size();
        values.addAll(measures.subtotals());
        RelNode plan = source.bind("SELECT " + String.join(", ", values) + source.from()
                + (groups.isEmpty() ? "" : " GROUP BY " + String.join(", ", groups)));
        String sql = source.dialect().write(plan).sql();
        List<ResultColumn> types = source.describe(plan);
        String digest =
                digest(sql + Lists.transform(types, type -> List.of(type.typeName(), type.precision(), type.scale())));

        // The names change with the definition, so that a table made from another one can never be read as this.
        List<String> names = new ArrayList<>(keys);
        IntStream.range(keys.size(), values.size())
                .forEach(i -> names.add((i < firstSubtotal ? "earliest_" : "subtotal_" + i + "_") + digest));
        List<String> indexed = source.base().rows().scopeColumns().stream()
                .distinct()
                .filter(column -> source.valueType(column).isWhole())
                .toList();
        Rollup rollup = new Rollup(
                name,
                source.base(),
                policy(names, plan, indexed),
                keyValues,
                time.map(column -> RollupPeriods.of(
                                source, source.quoted(column), source.isDate(column), requireNonNull(written.grain())))
                        .orElse(null),
                measures.measures(firstSubtotal));
        return new BoundRollup.Usable(
                rollup,
                IntStream.range(0, names.size())
                                .mapToObj(i -> "c" + i + " AS " + source.quoted(names.get(i)))
                                .collect(joining(", ", "SELECT ", "\n"))
                        + "FROM (" + unescaped(sql) + ") subtotals",
                digest,
                types.subList(0, firstSubtotal).stream().map(ResultColumn::type).toList(),
                indexed,
                readsZone(sql, plan));
    }

    private TablePolicy policy(List<String> names, RelNode plan, List<String> indexed) {
        SourceTable table = new SourceTable(
                source.base().stored().getQualifiedName().get(0),
                BoundRollup.tableOf(name),
                Algebra.rowType(names, RelOptUtil.getFieldTypeList(plan.getRowType())),
                List.of(),
                List.of(),
                Set.copyOf(indexed));
        return new TablePolicy(
                "rollups." + name,
                table,
                source.base()
                        .rows()
                        .renumbered(column ->
                                names.indexOf(source.stored().columnNames().get(column))),
                Set.of(),
                Map.of(),
                Map.of(),
                source.base().grantedTo(),
                Computation.NONE,
                source.base().fencing());
    }

    /** A date is the same everywhere. PostgreSQL's way to a date's month leads through a time, and back in the same zone. */
    private boolean readsZone(String sql, RelNode plan) {
        return OF_ZONES.matcher(sql).find()
                || Rollup.inlined(RollupSource.aggregateIn(plan).getInput()).stream()
                        .flatMap(value -> Plans.columnsRead(value).asList().stream())
                        .anyMatch(column ->
                                source.valueType(source.stored().columnNames().get(column)) == ValueType.TIMESTAMP);
    }

    /** What is written for JDBC has each operator's question mark twice. */
    private String unescaped(String sql) {
        StringBuilder plain = new StringBuilder(sql);
        for (Token token : Lists.reverse(source.dialect().grammar().tokens(sql, true))) {
            if (token.type() == Token.Type.OPERATOR) {
                plain.replace(
                        token.start(),
                        token.end(),
                        sql.substring(token.start(), token.end()).replace("??", "?"));
            }
        }
        return plain.toString();
    }

    private static String digest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, DIGITS);
    }
}
