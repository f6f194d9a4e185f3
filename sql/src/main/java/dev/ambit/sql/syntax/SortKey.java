package dev.ambit.sql.syntax;

/** One key of an {@code ORDER BY}, with the place of nulls spelled out. */
public record SortKey(Expr value, boolean descending, boolean nullsFirst) {}
