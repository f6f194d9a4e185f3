package dev.ambit.trino.write;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.SourceType;
import dev.ambit.sql.write.Clauses;
import dev.ambit.sql.write.Sql;
import dev.ambit.trino.grammar.Catalogs;
import dev.ambit.trino.value.ValueMarks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Trino's spelling of a statement's clauses. */
final class TrinoClauses implements Clauses {
    static final TrinoClauses INSTANCE = new TrinoClauses();

    private TrinoClauses() {}

    @Override
    public String noColumns() {
        return " 1";
    }

    @Override
    public List<String> partsOf(String schema) {
        return Catalogs.partsOf(schema);
    }

    @Override
    public boolean namesRecursiveColumns() {
        return true;
    }

    /** Trino's own order is exact, but a map has none, and an array's fails on a NULL in it. */
    @Override
    public Sql shuffleKey(Sql column, SourceType type) {
        return type.isOrdered() ? column : TrinoMasks.text(column, type);
    }

    @Override
    public String beforeLateralFunction() {
        return "";
    }

    @Override
    public Sql limits(@Nullable Sql offset, @Nullable Sql count, boolean withTies) {
        Sql skipping = Clauses.super.limits(offset, withTies ? null : count, false);
        return withTies ? Sql.format("% FETCH FIRST % ROWS WITH TIES", skipping, requireNonNull(count)) : skipping;
    }

    @Override
    public Sql isTrue(Sql condition) {
        return Sql.format("coalesce(%, FALSE)", condition);
    }

    @Override
    public Sql owned(Sql column, SourceType type, Sql value) {
        return Clauses.super.owned(
                column, type, value.then(ValueMarks.forOne(type).orElse("")));
    }
}
