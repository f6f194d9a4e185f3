package dev.ambit.core.model;

import java.time.Duration;

/** The limits on running a query. Those on its text are in {@link PolicyModel}. */
public record Limits(long maxRows, long previewRows, Duration timeout) {}
