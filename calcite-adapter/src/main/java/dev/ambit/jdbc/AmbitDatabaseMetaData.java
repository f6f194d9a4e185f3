package dev.ambit.jdbc;

import dev.ambit.sql.Dialect;
import org.apache.calcite.avatica.AvaticaDatabaseMetaData;

/** The places where the source's SQL differs from what Avatica assumes. */
final class AmbitDatabaseMetaData extends AvaticaDatabaseMetaData {
    private final AmbitConnection connection;

    AmbitDatabaseMetaData(AmbitConnection connection) {
        super(connection);
        this.connection = connection;
    }

    @Override
    public boolean nullsAreSortedHigh() {
        return dialect().sortsNullsHigh();
    }

    @Override
    public boolean nullsAreSortedLow() {
        return !nullsAreSortedHigh();
    }

    @Override
    public String getIdentifierQuoteString() {
        return dialect().identifier("").substring(1);
    }

    @Override
    public boolean nullsAreSortedAtEnd() {
        return false;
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
