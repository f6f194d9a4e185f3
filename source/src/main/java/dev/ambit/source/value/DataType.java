package dev.ambit.source.value;

import java.sql.JDBCType;

/**
 * A type of the source.
 *
 * @param name the source's own short name, such as {@code int4} or {@code _text}
 * @param sqlName as people write it, such as {@code integer} or {@code text[]}
 * @param standard the SQL standard's type that has exactly these values; {@code OTHER} if there is none
 */
public record DataType(String name, String sqlName, ValueType valueType, JDBCType standard) {}
