package dev.ambit.trino.bind;

import com.google.common.collect.ImmutableMap;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.sql.TextTable;
import dev.ambit.trino.value.Digits;
import dev.ambit.trino.value.TrinoTypes;
import java.util.List;
import java.util.Map;

/** A function that a query may call, as {@code functions.txt} lists it. */
record TrinoFunction(boolean isSafe, boolean isVolatile, boolean depends, String result) {
    static final Map<String, TrinoFunction> ALL = read();

    Typing on(List<SourceType> operands) {
        SourceType first = operands.isEmpty() ? SourceType.UNKNOWN : operands.get(0);
        SourceType type = switch (result) {
            case "any" -> SourceType.UNKNOWN;
            case "small" ->
                first.family() == Family.DATETIME || first.family() == Family.TIME
                        ? Digits.bigint(4)
                        : TrinoTypes.BIGINT;
            case "large" -> Digits.bigint(10);
            case "first" ->
                first.family() == Family.TEXT
                        ? SourceType.of(Family.TEXT)
                        : first.family() == Family.UNTYPED ? SourceType.UNKNOWN : first;
            case "last" ->
                operands.stream()
                        .reduce((earlier, later) -> later)
                        .filter(last -> last.family() == Family.DATETIME)
                        .orElse(SourceType.UNKNOWN);
            case "element" -> TrinoContainers.elementOf(first);
            default -> TrinoTypes.named(result.replace('+', ' '));
        };
        return new Typing(type, isSafe && Typing.arePlain(operands));
    }

    private static Map<String, TrinoFunction> read() {
        ImmutableMap.Builder<String, TrinoFunction> all = ImmutableMap.builder();
        for (String line : TextTable.lines(TrinoFunction.class, "functions.txt")) {
            List<String> words = TextTable.split(line.replace(':', ' '), ' ');
            TrinoFunction function = new TrinoFunction(
                    line.startsWith("safe"), line.startsWith("volatile"), line.startsWith("depends"), words.get(1));
            words.subList(2, words.size()).forEach(name -> all.put(name, function));
        }
        return all.buildOrThrow();
    }
}
