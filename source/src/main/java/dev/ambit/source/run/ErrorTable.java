package dev.ambit.source.run;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.ambit.sql.TextTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a source's numbered errors mean, from a resource whose lines are {@code numbers | SQLSTATE | message | hint}. */
public record ErrorTable(Map<Integer, Meaning> byNumber) {
    /** Stands for the source's own SQLSTATE or message. */
    public static final String ITS_OWN = "-";

    /** What a caller is told. */
    public record Meaning(
            String sqlState, String message, @Nullable String hint) {
        public boolean keepsWords() {
            return message.equals(ITS_OWN);
        }
    }

    /** Reads {@code errors.txt} beside this class. */
    public static ErrorTable read(Class<?> owner) {
        ImmutableMap.Builder<Integer, Meaning> known = ImmutableMap.builder();
        for (String line : TextTable.lines(owner, "errors.txt")) {
            List<String> parts = Splitter.on('|').trimResults().splitToList(line);
            Meaning meaning = new Meaning(parts.get(1), parts.get(2), parts.size() > 3 ? parts.get(3) : null);
            TextTable.split(parts.get(0), ' ').forEach(number -> known.put(Integer.valueOf(number), meaning));
        }
        return new ErrorTable(known.buildOrThrow());
    }

    public Optional<Meaning> find(int number) {
        return Optional.ofNullable(byNumber.get(number));
    }
}
