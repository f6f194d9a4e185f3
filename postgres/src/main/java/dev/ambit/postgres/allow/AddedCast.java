package dev.ambit.postgres.allow;

import dev.ambit.algebra.SourceType;

/**
 * A cast that somebody created or changed in the source. Nothing is known of what it does.
 *
 * @param implicit whether PostgreSQL applies it unasked, to find an operator for two types
 */
public record AddedCast(SourceType from, SourceType to, boolean implicit) {}
