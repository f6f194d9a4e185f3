package dev.ambit.internal.catalog;

/**
 * The query of a view in the source.
 *
 * @param sql with every cast spelled out, and every name that is not PostgreSQL's own qualified
 * @param digest changes when the view is replaced, but not when something that it reads is renamed
 */
public record ViewQuery(String sql, String digest) {
    /** How PostgreSQL ends the outermost select list. */
    private static final String FROM = "\n   FROM ";

    /** Whether each column of an earlier version is still what it was. New ones may have been added after them. */
    public boolean keepsColumnsOf(ViewQuery earlier) {
        int end = earlier.sql.indexOf(FROM);
        return digest.equals(earlier.digest)
                || (end > 0
                        && sql.startsWith(earlier.sql.substring(0, end) + ",\n")
                        && sql.endsWith(earlier.sql.substring(end))
                        && sql.indexOf(FROM) == sql.length() - (earlier.sql.length() - end));
    }
}
