package dev.ambit.postgres.inspect;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.SchemaProbe;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.run.Lease;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells which stored values are {@link SourceType#isShort() short}: those with a declared length, those that an index limits, and the
 * texts of a table that holds no long value. This is only for speed: a call such as {@code lower(email)} must otherwise stay
 * outside the fence, where it can use no index. So while the source cannot tell, only declared lengths count.
 */
final class ShortValues {
    private static final Logger LOG = LoggerFactory.getLogger(ShortValues.class);
    private static final String SQL = CatalogReader.sql("short-values");

    /** Something short. Without a column it is every text of the table, and without a member the column's whole value. */
    private record Part(
            long table, @Nullable String column, @Nullable String member) {}

    private final Connection connection;
    private final Set<Part> known = new HashSet<>();
    private final Set<Long> unread = new HashSet<>();

    ShortValues(Connection connection) {
        this.connection = connection;
    }

    void lookAt(Set<Long> tables) {
        read(() -> connection.prepareStatement(SQL), tables)
                .ifPresentOrElse(known::addAll, () -> unread.addAll(tables));
    }

    /** The type of a column of a table that was looked at, with what is known of its values' lengths. */
    SourceType mark(SourceType type, long table, StoredTable.Column column) {
        if (type.name().equals("jsonb")) {
            // Its text can be far longer than what is stored, so only an index on that text says anything.
            return type.withShortMembers(known.stream()
                    .filter(part -> part.table() == table && column.name().equals(part.column()))
                    .flatMap(part -> Stream.ofNullable(part.member()))
                    .collect(toSet()));
        } else if (type.family() != Family.TEXT) {
            return type;
        }
        boolean isShort = column.precision() > 0
                || known.contains(new Part(table, null, null))
                || known.contains(new Part(table, column.name(), null));
        return isShort ? BuiltInTypes.asShort(type) : BuiltInTypes.ofAnySize(type);
    }

    /** Unlike all else in a schema, this can change with one {@code INSERT}. What could not be read is tried again. */
    SchemaProbe probe(Set<Long> watched) {
        Set<Long> read = Set.copyOf(Sets.difference(watched, unread));
        Set<Long> missed = Set.copyOf(unread);
        Set<Part> expected =
                known.stream().filter(part -> read.contains(part.table())).collect(toSet());
        return lease -> lease.run(() -> !read(() -> lease.prepare(SQL), read).equals(Optional.of(expected))
                || (!missed.isEmpty() && read(() -> lease.prepare(SQL), missed).isPresent()));
    }

    /** Empty if the source cannot tell, as when one of the tables is being rewritten or dropped. */
    private static Optional<Set<Part>> read(Lease.Work<PreparedStatement> query, Set<Long> tables) {
        Set<Part> parts = new HashSet<>();
        try (PreparedStatement statement = query.run()) {
            statement.setString(
                    1, Quoting.array(tables.stream().map(String::valueOf).toList()));
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    parts.add(new Part(row.getLong("table_oid"), row.getString("name"), row.getString("member")));
                }
            }
            return Optional.of(parts);
        } catch (SQLException e) {
            LOG.debug("The source cannot tell which of its texts are short", e);
            return Optional.empty();
        }
    }
}
