/**
 * Mounts one caller's governed tables in a stock Calcite model. Each scan is a query to the engine; what Calcite does
 * with the rows after that has Calcite's meaning, not PostgreSQL's.
 */
@NullMarked
package dev.ambit.calcite;

import org.jspecify.annotations.NullMarked;
