package dev.ambit.jdbc;

import java.io.InputStream;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import org.apache.calcite.avatica.util.Cursor;
import org.joou.UByte;
import org.joou.UInteger;
import org.joou.ULong;
import org.joou.UShort;

/** The getters that are refused. pgJDBC's for large objects would read any that a caller's number happens to name. */
abstract class LimitedAccessor implements Cursor.Accessor {
    @Override
    public UByte getUByte() throws SQLException {
        throw SqlErrors.unsupported("getUByte");
    }

    @Override
    public UShort getUShort() throws SQLException {
        throw SqlErrors.unsupported("getUShort");
    }

    @Override
    public UInteger getUInt() throws SQLException {
        throw SqlErrors.unsupported("getUInt");
    }

    @Override
    public ULong getULong() throws SQLException {
        throw SqlErrors.unsupported("getULong");
    }

    @Override
    public InputStream getUnicodeStream() throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public Ref getRef() throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob() throws SQLException {
        throw SqlErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob() throws SQLException {
        throw SqlErrors.unsupported("getClob");
    }

    @Override
    public NClob getNClob() throws SQLException {
        throw SqlErrors.unsupported("getNClob");
    }

    @Override
    public Struct getStruct() throws SQLException {
        throw SqlErrors.unsupported("getStruct");
    }

    @Override
    public URL getURL() throws SQLException {
        throw SqlErrors.unsupported("getURL");
    }

    @Override
    public SQLXML getSQLXML() throws SQLException {
        throw SqlErrors.unsupported("getSQLXML");
    }
}
