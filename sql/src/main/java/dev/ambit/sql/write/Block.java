package dev.ambit.sql.write;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.ambit.algebra.SourceType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code SELECT} under construction. A node is added to it if SQL evaluates the node's clause after all that the
 * block has: a sort can follow a filter. If not, as for a filter above a limit, the block becomes a subquery of a new
 * one.
 */
public final class Block {
    /** The last clause that a block has. */
    enum Stage {
        /** Only {@code FROM} and {@code WHERE}; all columns are plain. */
        OPEN,
        GROUPED,
        PROJECTED,
        DISTINCT,
        /** A set operation, with nothing after it yet. */
        COMBINED,
        SORTED
    }

    /** A sort key, with what follows it. */
    record Key(Item item, String ordering) {}

    Stage stage = Stage.OPEN;
    List<Item> columns;
    final List<Sql> with = new ArrayList<>();
    boolean recursive;
    final List<Sql> from = new ArrayList<>();
    final List<Sql> where = new ArrayList<>();
    final List<Sql> having = new ArrayList<>();
    List<Item> distinctOn = List.of();
    boolean distinct;
    List<Key> order = List.of();
    /** Null unless the block is sorted by all that it selects, whose types these are. */
    @Nullable
    List<SourceType> shuffled;

    boolean withTies;
    boolean hasGroupingSets;
    String afterFrom = "";

    @Nullable
    Sql setOperation;

    @Nullable
    Sql groupBy;

    @Nullable
    Sql offset;

    @Nullable
    Sql limit;

    private final BitSet selected = new BitSet();
    private @Nullable String marker;

    Block(List<Item> columns) {
        this.columns = columns;
    }

    public static Block from(Sql item, List<Item> columns) {
        Block block = new Block(columns);
        block.from.add(item);
        return block;
    }

    public List<Item> columns() {
        return columns;
    }

    public @Nullable Sql offset() {
        return offset;
    }

    public void setOffset(Sql rows) {
        offset = rows;
    }

    /** Gives the block this limit, unless it has one. */
    public void limitUnlessLimited(Sql rows) {
        limit = requireNonNullElse(limit, rows);
    }

    public boolean isSetOperation() {
        return setOperation != null;
    }

    /** Adds an output that is computed from the first. */
    public void addColumn(UnaryOperator<Sql> ofFirst) {
        columns = ImmutableList.<Item>builder()
                .addAll(columns)
                .add(new Item(Item.Kind.COMPUTED, ofFirst.apply(columns.get(0).use())))
                .build();
    }

    /** Adds a last item to {@code FROM}. */
    public void addTable(Sql item) {
        from.add(item);
    }

    /** Adds a first entry to {@code WITH}. */
    public void addCommonTable(Sql entry) {
        with.add(0, entry);
    }

    /** Adds a last output, by its whole text, that no plan reads. */
    public void addMarker(String output) {
        marker = output;
    }

    /** A grouped block's columns. Whether a key is selected is known only once the whole statement is. */
    List<Item> columnsForHaving() {
        return columns.stream()
                .map(item -> item.kind != Item.Kind.OPTIONAL || hasGroupingSets
                        ? item
                        : new Item(
                                item.kind,
                                out -> (placeOf(item) > 0
                                                ? item.use()
                                                : out.clauses().unselectedKey(item.use()))
                                        .writeTo(out),
                                item::use))
                .toList();
    }

    /** The {@code FROM} clause as one operand of a join. */
    Sql joinedFrom() {
        return from.size() == 1 ? from.get(0) : Sql.format("(%)", Sql.join(" CROSS JOIN ", from));
    }

    /** A new block that selects from this one, under an alias. */
    Block wrap(String alias) {
        return wrap(alias, UnaryOperator.identity());
    }

    /** The same, with a change to the text of this block. */
    public Block wrap(String alias, UnaryOperator<Sql> change) {
        return from(Sql.format("(%) " + alias, change.apply(essential())), columnsAs(alias));
    }

    /** Its columns as another block reads them. To use one has this block select it. */
    List<Item> columnsAs(String alias) {
        List<Item> outer = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            int index = i;
            outer.add(new Item(Item.Kind.PLAIN, out -> out.append(alias + ".c" + index), () -> select(index)));
        }
        return outer;
    }

    /** The block with only the columns that it cannot do without, and those that are used later. */
    Sql essential() {
        IntStream.range(0, columns.size())
                .filter(i -> distinct || !columns.get(i).isDroppable())
                .forEach(this::select);
        return this::writeTo;
    }

    /** The block as a query of its own, with all its columns. */
    public Sql complete() {
        IntStream.range(0, columns.size()).forEach(this::select);
        return this::writeTo;
    }

    private void select(int column) {
        if (!selected.get(column)) {
            selected.set(column);
            columns.get(column).use();
        }
    }

    private void writeTo(Output out) {
        clause(out, recursive ? "WITH RECURSIVE " : "WITH ", ", ", with);
        out.append(with.isEmpty() ? "" : " ");
        if (setOperation != null) {
            setOperation.writeTo(out);
        } else {
            writeSelect(out);
        }
        List<SourceType> types = shuffled;
        clause(
                out,
                " ORDER BY ",
                ", ",
                types != null
                        ? selected.stream()
                                .mapToObj(i ->
                                        out.clauses().shuffleKey(columns.get(i).use(), types.get(i)))
                                .toList()
                        : Lists.transform(order, key -> reference(key.item()).then(key.ordering())));
        out.clauses().limits(offset, limit, withTies).writeTo(out);
    }

    private void writeSelect(Output out) {
        out.append(distinct ? "SELECT DISTINCT" : "SELECT");
        if (!distinctOn.isEmpty()) {
            Sql.format(" DISTINCT ON (%)", Sql.join(", ", Lists.transform(distinctOn, this::reference)))
                    .writeTo(out);
        }
        String separator = " ";
        for (int i = selected.nextSetBit(0); i >= 0; i = selected.nextSetBit(i + 1)) {
            out.append(separator);
            columns.get(i).use().writeTo(out);
            out.append(" AS c" + i);
            separator = ", ";
        }
        if (selected.isEmpty()) {
            out.append(distinctOn.isEmpty() ? out.clauses().noColumns() : " NULL");
        }
        out.append(marker == null ? "" : ", " + marker);
        clause(out, " FROM ", ", ", from);
        out.append(from.isEmpty() ? "" : afterFrom);
        clause(out, " WHERE ", " AND ", where);
        if (groupBy != null) {
            Sql.format(" GROUP BY %", groupBy).writeTo(out);
        }
        clause(out, " HAVING ", " AND ", having);
    }

    /**
     * Refers to a key by its number in the select list, as in {@code ORDER BY 2}, if it is there, so that it is
     * computed once.
     */
    private Sql reference(Item key) {
        int place = placeOf(key);
        return place > 0 ? Sql.text(String.valueOf(place)) : key.use();
    }

    /** In the select list, counted from 1; 0 if it is not there. */
    private int placeOf(Item item) {
        int index = columns.indexOf(item);
        return index >= 0 && selected.get(index) ? selected.get(0, index).cardinality() + 1 : 0;
    }

    private static void clause(Output out, String keyword, String separator, List<Sql> parts) {
        if (!parts.isEmpty()) {
            out.append(keyword);
            Sql.join(separator, parts).writeTo(out);
        }
    }
}
