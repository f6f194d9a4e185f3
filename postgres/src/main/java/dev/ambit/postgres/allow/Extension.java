package dev.ambit.postgres.allow;

/** An installed extension, some of whose functions or types a query may name. */
public record Extension(String name, String version, String schema) {}
