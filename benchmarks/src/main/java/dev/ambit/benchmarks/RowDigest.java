package dev.ambit.benchmarks;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands for all the rows that a side has read, in whatever order, without keeping them. */
final class RowDigest implements Race.Reader {
    private static final Set<Integer> FLOATS = Set.of(Types.REAL, Types.FLOAT, Types.DOUBLE);

    private long count;
    private long sum;

    @Override
    public void read(ResultSet rows) throws SQLException {
        try (rows) {
            ResultSetMetaData columns = rows.getMetaData();
            while (rows.next()) {
                Hasher row = Hashing.murmur3_128().newHasher();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    String cell = cell(rows, column, columns.getColumnType(column));
                    row.putInt(cell == null ? -1 : cell.length()).putUnencodedChars(cell == null ? "" : cell);
                }
                sum += row.hash().asLong();
                count++;
            }
        }
    }

    String summary() {
        return count + " rows with the digest " + Long.toHexString(sum);
    }

    /**
     * The last digits of a float sum depend on the plan, so its last 20 bits are rounded off. To round in decimal would not do: a sum of
     * prices often ends in just the 5 at which the two sides round apart.
     */
    private static @Nullable String cell(ResultSet rows, int column, int type) throws SQLException {
        String text = rows.getString(column);
        return text != null && FLOATS.contains(type)
                ? Long.toString((Double.doubleToLongBits(rows.getDouble(column)) + (1 << 19)) >> 20)
                : text;
    }
}
