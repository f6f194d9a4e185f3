/**
 * The catalog that a caller can query, made from what they may see. {@code information_schema} is here, and the gateway
 * adds {@code pg_catalog}. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.system;

import org.jspecify.annotations.NullMarked;
