package dev.ambit.ontrino;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.ambit.demo.trino.Trino;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A small schema with a column of each kind of type, and a copy of it that holds only the rows that {@link #USER} may see. */
final class Depot {
    static final String USER = "ann";

    private static final Supplier<String> WHOLE =
            Suppliers.memoize(() -> Trino.shared().create("memory", text("depot.sql")));
    private static final Supplier<String> COPY = Suppliers.memoize(
            () -> Trino.shared().create("memory", text("depot.sql").replace("WHERE TRUE", "WHERE id <> 5")));

    private Depot() {}

    static String schema() {
        return WHOLE.get();
    }

    static ModelDraft model() {
        return ModelDraft.onTrino(schema(), """
                users: {ann: {id: 1, roles: {staff: 'DEPT'}, departments: [1]}},
                tables: {kit: {rows: {deptColumn: 'team'}}, part: {rows: {via: {column: 'kit', table: 'kit', key: 'id'}}}}""");
    }

    /** Not through Ambit. */
    static Connection copy() {
        return Trino.shared().connect(COPY.get());
    }

    /** The lines of a file beside this class, without its comments. */
    static Stream<String> cases(String file) {
        return text(file).lines().filter(line -> !line.isBlank() && !line.startsWith("--"));
    }

    private static String text(String file) {
        try {
            return Resources.toString(Resources.getResource(Depot.class, file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
