package dev.ambit.source.catalog;

/** The query of a view in the source. */
public interface ViewQuery {
    /** With every cast spelled out, and every name that is not the dialect's own qualified. */
    String sql();

    /** Whether each column of an earlier version is still what it was. New ones may have been added after them. */
    boolean keepsColumnsOf(ViewQuery earlier);
}
