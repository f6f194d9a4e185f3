package dev.ambit.semantics.metric;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One {@code SELECT}, as it is put together. */
final class SelectText {
    private final String from;
    private final List<String> outputs = new ArrayList<>();
    private final List<String> groups = new ArrayList<>();
    private final List<String> conditions = new ArrayList<>();

    SelectText(String from) {
        this.from = from;
    }

    /** {@code key_1}, {@code key_2} and so on. */
    static List<String> numbered(String name, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> name + "_" + number)
                .toList();
    }

    SelectText output(String value, String name) {
        outputs.add(value.equals(name) ? name : value + " AS " + name);
        return this;
    }

    SelectText outputs(List<String> values, List<String> names) {
        Streams.forEachPair(values.stream(), names.stream(), this::output);
        return this;
    }

    /** An output that is grouped by. */
    SelectText key(String value, String name) {
        groups.add(Integer.toString(outputs.size() + 1));
        return output(value, name);
    }

    SelectText keys(List<String> values, List<String> names) {
        Streams.forEachPair(values.stream(), names.stream(), this::key);
        return this;
    }

    SelectText alsoGroupedBy(String value) {
        groups.add(value);
        return this;
    }

    SelectText where(List<String> more) {
        conditions.addAll(more);
        return this;
    }

    /** For use in {@code FROM}. */
    String as(String alias) {
        return "(" + this + ") " + alias;
    }

    @Override
    public String toString() {
        return "SELECT " + String.join(", ", outputs) + "\nFROM " + from
                + (conditions.isEmpty() ? "" : "\nWHERE " + String.join(" AND ", conditions))
                + (groups.isEmpty() ? "" : "\nGROUP BY " + String.join(", ", groups));
    }
}
