package dev.ambit.core;

import java.util.List;

/** The SQL that makes, grants and refreshes a model's rollups, and what those cannot do. */
public record RollupScript(String sql, List<String> warnings) {}
