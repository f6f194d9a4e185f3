package dev.ambit.postgres.bind;

import dev.ambit.postgres.allow.AddedCast;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.OwnTypes;
import java.util.List;

/**
 * What one server understands.
 *
 * @param addedCasts those that it has beyond PostgreSQL's own
 * @param version its major version, since PostgreSQL's rules for names have changed
 */
public record Vocabulary(Allowlist allowlist, OwnTypes types, List<AddedCast> addedCasts, int version) {}
