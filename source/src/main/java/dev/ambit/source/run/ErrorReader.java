package dev.ambit.source.run;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells what one driver's errors mean. */
public interface ErrorReader {
    /**
     * A fault that the source found with a statement. It leaves out the error's detail, which may quote a whole row.
     *
     * @param position in the statement, counted from 1; 0 if there is none
     * @param parameter the number of the one whose value it could not read; else 0
     */
    record Complaint(
            String sqlState, String message, @Nullable String hint, int position, int parameter) {}

    /** Empty for an error of the driver's own, or of the connection. */
    Optional<Complaint> complaint(SQLException e);

    /** The same in the source's own words, which may quote a policy, and so are only for whoever holds the model. */
    default Optional<Complaint> wholeComplaint(SQLException e) {
        return complaint(e);
    }

    /** Whether a fetch was given up for want of memory. */
    boolean isTooLarge(SQLException e);
}
