package dev.ambit.source.catalog;

/** A view's query, any change to which may have changed its columns. If the text is empty, it cannot be read, and anything in the view may fail. */
public record WholeViewQuery(String sql) implements ViewQuery {
    @Override
    public boolean keepsColumnsOf(ViewQuery earlier) {
        return sql.equals(earlier.sql());
    }
}
