package dev.ambit.postgres.bind;

import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.Allowlist;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What exists for the binder. Whatever is hidden from a caller is simply not in theirs. */
public interface Catalog {
    /** The schema of tables that a query does not qualify. */
    String defaultSchema();

    @Nullable
    SourceTable table(String schema, String name);

    /** The names to suggest for an unknown table. */
    Collection<String> tableNames();

    /** A type beyond PostgreSQL's own that a cast may name, such as a visible column's enum; else null. */
    @Nullable
    SourceType type(String schema, String name);

    Allowlist allowlist();

    /** The source's major version, where PostgreSQL's rules for names have changed. */
    int serverVersion();
}
