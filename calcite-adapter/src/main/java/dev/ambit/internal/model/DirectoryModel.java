package dev.ambit.internal.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The queries that say who a caller is. Any of them may be absent.
 *
 * @param source null if they run on the model's source
 */
public record DirectoryModel(
        @Nullable String account,
        @Nullable String roles,
        @Nullable String departments,
        @Nullable String tree,
        @Nullable String password,
        @Nullable SourceModel source,
        Duration refresh) {}
