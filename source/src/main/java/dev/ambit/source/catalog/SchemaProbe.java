package dev.ambit.source.catalog;

import dev.ambit.source.run.Lease;
import java.sql.SQLException;

/** Asks the source whether anything about some tables has changed since this probe was made. */
public interface SchemaProbe {
    /** The lease's search path must be empty. */
    boolean hasChanged(Lease lease) throws SQLException;
}
