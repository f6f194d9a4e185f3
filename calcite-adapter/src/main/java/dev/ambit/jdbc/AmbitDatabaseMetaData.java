package dev.ambit.jdbc;

import dev.ambit.sql.Dialect;
import org.apache.calcite.avatica.AvaticaDatabaseMetaData;
import org.apache.calcite.config.NullCollation;

/** The places where the source's SQL differs from what Avatica assumes. */
final class AmbitDatabaseMetaData extends AvaticaDatabaseMetaData {
    private final AmbitConnection connection;

    AmbitDatabaseMetaData(AmbitConnection connection) {
        super(connection);
        this.connection = connection;
    }

    @Override
    public boolean nullsAreSortedHigh() {
        return dialect().nullOrder() == NullCollation.HIGH;
    }

    @Override
    public boolean nullsAreSortedLow() {
        return dialect().nullOrder() == NullCollation.LOW;
    }

    @Override
    public String getIdentifierQuoteString() {
        return dialect().identifier("").substring(1);
    }

    @Override
    public boolean nullsAreSortedAtEnd() {
        return dialect().nullOrder() == NullCollation.LAST;
    }

    @Override
    public boolean storesLowerCaseIdentifiers() {
        return dialect().lowersNames();
    }

    @Override
    public boolean storesMixedCaseIdentifiers() {
        return !storesLowerCaseIdentifiers();
    }

    @Override
    public boolean storesUpperCaseIdentifiers() {
        return false;
    }

    @Override
    public boolean supportsCatalogsInDataManipulation() {
        return false;
    }

    @Override
    public boolean supportsSubqueriesInQuantifieds() {
        return true;
    }

    @Override
    public boolean supportsBatchUpdates() {
        return false;
    }

    private Dialect dialect() {
        return connection.engine().dialect();
    }
}
