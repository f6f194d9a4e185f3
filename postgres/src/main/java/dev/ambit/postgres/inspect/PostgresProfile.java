package dev.ambit.postgres.inspect;

import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.Extension;
import dev.ambit.postgres.bind.PostgresRules;
import dev.ambit.postgres.bind.Vocabulary;
import dev.ambit.postgres.system.PostgresClient;
import dev.ambit.postgres.system.StandardCatalog;
import dev.ambit.postgres.system.SystemCatalog;
import dev.ambit.postgres.system.SystemTables;
import dev.ambit.source.catalog.ClientSession;
import dev.ambit.source.catalog.Listing;
import dev.ambit.source.catalog.SourceProfile;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.bind.BindingRules;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One PostgreSQL server, as it was when it was inspected. */
record PostgresProfile(
        List<String> searchPath,
        Vocabulary vocabulary,
        SystemTables catalogTables,
        List<Extension> extensions,
        List<String> doubts)
        implements SourceProfile {
    @Override
    public String product() {
        return "PostgreSQL";
    }

    /** They only tell whether a comparison may run an added cast. */
    @Override
    public boolean readsParameterTypes() {
        return !vocabulary.addedCasts().isEmpty();
    }

    /** The text of a {@code bytea} is twice its size, and a container may hold numbers such as 1e131000. An array's name begins with _. */
    @Override
    public boolean mayFailAsText(StoredTable.Column column) {
        String type = column.type().name();
        return switch (type) {
            case "jsonb", "bytea" -> true;
            case "bpchar" -> column.precision() == 0;
            default -> type.startsWith("_") || column.type().sourceType().holdsRows();
        };
    }

    @Override
    public BindingRules.Factory rules() {
        return (binder, parsed) -> new PostgresRules(binder, parsed, vocabulary, SystemCatalog.NONE, List.of());
    }

    @Override
    public BindingRules.Factory rulesForCaller(
            List<SourceType> parameterTypes, Supplier<Listing> listing, @Nullable ClientSession client) {
        return (binder, parsed) -> {
            PostgresClient own = client instanceof PostgresClient session ? session : null;
            StandardCatalog standard =
                    new StandardCatalog(catalogTables, binder.catalog().defaultSchema(), own, listing);
            SystemCatalog system = own == null ? standard : own.catalog(standard, extensions);
            return new PostgresRules(binder, parsed, vocabulary, system, parameterTypes);
        };
    }
}
