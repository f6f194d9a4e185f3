package dev.ambit.rollout.importing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.model.Model;
import dev.ambit.source.SourceKind;
import dev.ambit.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the model's table for a name in an imported file. The source's other tables are never looked at. */
final class ExposedTables {
    private final Model model;
    private final List<ExposedTable> tables = new ArrayList<>();

    ExposedTables(Model model, WholePolicy policy) {
        this.model = model;
        policy.storedTables()
                .forEach((name, stored) -> tables.add(new ExposedTable(
                        requireNonNull(model.policy().tables().get(name)),
                        stored,
                        requireNonNull(policy.policies().table(name)).hidden(),
                        dialect())));
    }

    SourceKind kind() {
        return model.source().kind();
    }

    Dialect dialect() {
        return kind().dialect();
    }

    /**
     * {@code written} ends in the table's name, after its schema and its database. The database counts only where the source has
     * catalogs, since a connection elsewhere reaches just one.
     */
    ExposedTable find(List<String> written) {
        List<String> whole = written.size() > 1 ? written : parts(model.policy().schema(), written.get(0));
        List<ExposedTable> alike =
                tables.stream().filter(table -> endAlike(parts(table), whole)).toList();
        List<ExposedTable> found = alike.size() == 1
                ? alike
                : alike.stream()
                        .filter(table -> table.stored().table().getName().equals(Iterables.getLast(whole)))
                        .toList();
        if (found.size() != 1) {
            throw Members.refusal(
                    (alike.isEmpty() ? "the model does not expose " : "several of the model's tables could be ")
                            + String.join(".", written));
        }
        return found.get(0);
    }

    private List<String> parts(ExposedTable table) {
        return parts(table.stored().table().schemaName(), table.stored().table().getName());
    }

    private List<String> parts(String schema, String name) {
        return Stream.concat(dialect().partsOf(schema).stream(), Stream.of(name))
                .toList();
    }

    private static boolean endAlike(List<String> one, List<String> other) {
        for (int i = 1; i <= Math.min(one.size(), other.size()); i++) {
            if (!one.get(one.size() - i).equalsIgnoreCase(other.get(other.size() - i))) {
                return false;
            }
        }
        return true;
    }
}
