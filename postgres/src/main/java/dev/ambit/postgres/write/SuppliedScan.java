package dev.ambit.postgres.write;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.SuppliedTable;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.Item;
import dev.ambit.sql.write.Output;
import dev.ambit.sql.write.Sql;
import dev.ambit.sql.write.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * One use of a {@link SuppliedTable}. Each column that the query reads is one array:
 *
 * <pre>
 * SELECT CAST(t1.c0 AS oid) FROM ROWS FROM (generate_series(1, 3), unnest(CAST(? AS text[]))) t1(n, c0)</pre>
 *
 * <p>The series tells the source's planner the number of rows, even when it plans without the parameters' values.
 */
final class SuppliedScan {
    /** A column of oids or names, whose values are equal in PostgreSQL just if their texts are. */
    record KeyColumn(SuppliedScan scan, String column, boolean isOid) {
        /** The values in the rows that are left, without NULL; null if they cannot be told. */
        @Nullable
        Set<String> values() {
            return scan.values.computeIfAbsent(column, scan::readValues).orElse(null);
        }
    }

    private static final Set<String> KEY_TYPES = Set.of("oid", "name", "text");
    private static final int LONGEST_NAME = 63;
    private static final CharMatcher PLAIN = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.anyOf("_-"))
            .precomputed();

    /** More would cost time for each row, and hardly leave out another. */
    private static final int MOST_TESTS = 16;

    private final SuppliedTable table;
    private final Narrowing narrowing;
    private final BitSet used = new BitSet();
    private final Map<String, Predicate<String>> tests = new HashMap<>();
    private final Map<String, Optional<Set<String>>> values = new HashMap<>();
    private int testCount;

    private SuppliedScan(SuppliedTable table, Narrowing narrowing) {
        this.table = table;
        this.narrowing = narrowing;
    }

    static Block write(SuppliedTable table, RelNode node, Writer writer, Narrowing narrowing) {
        SuppliedScan scan = new SuppliedScan(table, narrowing);
        String alias = writer.nextAlias();
        List<Item> casts = new ArrayList<>();
        for (int i = 0; i < table.columns().size(); i++) {
            casts.add(scan.cast(alias, i, Algebra.columnType(node, i).name()));
        }
        Block block = writer.wrap(Block.from(out -> scan.writeRows(out, alias), casts));
        for (int i = 0; i < casts.size(); i++) {
            SuppliedTable.Column column = table.columns().get(i);
            if (column.constant() == null && KEY_TYPES.contains(column.type())) {
                narrowing.add(
                        block.columns().get(i),
                        new KeyColumn(scan, column.name(), column.type().equals("oid")));
            }
        }
        return block;
    }

    /** Whether PostgreSQL would shorten this text, if it made a name of it. */
    static boolean isTooLong(String text) {
        return text.length() > LONGEST_NAME / 3 && text.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME;
    }

    /** Leaves out the rows in which the column is NULL or fails the test. */
    void require(String column, Predicate<String> test) {
        if (testCount++ < MOST_TESTS) {
            tests.merge(column, value -> isTooLong(value) || test.test(value), Predicate::and);
            values.clear();
        }
    }

    /** {@code boundType} is empty for an array, and is a plain oid for {@code regproc} and its like. */
    private Item cast(String alias, int index, String boundType) {
        SuppliedTable.Column column = table.columns().get(index);
        String constant = column.constant();
        String value = constant == null ? alias + ".c" + index : Quoting.string(constant);
        return new Item(
                Item.Kind.OPTIONAL,
                Sql.text("CAST(" + value + " AS " + (boundType.isEmpty() ? column.type() : boundType) + ")"),
                () -> used.set(index, constant == null));
    }

    private Optional<Set<String>> readValues(String column) {
        Set<@Nullable String> all = new HashSet<>();
        table.reader().read(List.of(column), tests, all::addAll);
        Set<String> found = new HashSet<>();
        for (String value : all) {
            if (value != null) {
                found.add(value);
            }
        }
        return found.stream().anyMatch(SuppliedScan::isTooLong) ? Optional.empty() : Optional.of(found);
    }

    private void writeRows(Output out, String alias) {
        narrowing.finish();
        List<Integer> indexes = used.stream().boxed().toList();
        Columns columns = new Columns(indexes.size(), out);
        table.reader().read(Lists.transform(indexes, i -> table.columns().get(i).name()), tests, columns);
        out.append("ROWS FROM (generate_series(1, " + columns.rows + ")");
        for (StringBuilder elements : columns.arrays) {
            out.append(", unnest(");
            out.appendSupplied("text[]", "{" + elements + "}");
            out.append(")");
        }
        out.append(") " + alias + "(n");
        indexes.forEach(index -> out.append(", c" + index));
        out.append(")");
    }

    /** Most need no quotes, which would make up a third of the text. */
    private static String element(String value) {
        if (!value.isEmpty() && PLAIN.matchesAllOf(value) && !value.equals("null")) {
            return value;
        }
        String array = Quoting.array(List.of(value));
        return array.substring(1, array.length() - 1);
    }

    /** Collects rows as the elements of arrays. The NULLs at an array's end are left to {@code ROWS FROM}, which pads. */
    private static final class Columns implements Consumer<List<@Nullable String>> {
        final List<StringBuilder> arrays = new ArrayList<>();
        private final int[] lengths;
        private final Output out;
        private long characters;
        int rows;

        Columns(int count, Output out) {
            this.lengths = new int[count];
            this.out = out;
            while (arrays.size() < count) {
                arrays.add(new StringBuilder());
            }
        }

        @Override
        public void accept(List<@Nullable String> row) {
            for (int i = 0; i < lengths.length; i++) {
                String value = row.get(i);
                while (value != null && lengths[i] <= rows) {
                    String element = lengths[i] < rows ? "NULL" : element(value);
                    arrays.get(i).append(lengths[i]++ == 0 ? "" : ",").append(element);
                    characters += element.length() + 1;
                }
            }
            rows++;
            out.requireRoomToSupply(characters);
        }
    }
}
