package dev.ambit.postgres.inspect;

import dev.ambit.source.catalog.ViewQuery;

/**
 * A view as PostgreSQL prints it.
 *
 * @param digest changes when the view is replaced, but not when something that it reads is renamed
 */
record ViewDefinition(String sql, String digest) implements ViewQuery {
    /** How PostgreSQL ends the outermost select list. */
    private static final String FROM = "\n   FROM ";

    @Override
    public boolean keepsColumnsOf(ViewQuery version) {
        ViewDefinition earlier = (ViewDefinition) version;
        int end = earlier.sql.indexOf(FROM);
        return digest.equals(earlier.digest)
                || (end > 0
                        && sql.startsWith(earlier.sql.substring(0, end) + ",\n")
                        && sql.endsWith(earlier.sql.substring(end))
                        && sql.indexOf(FROM) == sql.length() - (earlier.sql.length() - end));
    }
}
