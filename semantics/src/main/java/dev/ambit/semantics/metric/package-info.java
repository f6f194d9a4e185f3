/**
 * Writes the SQL for a metric request. It then takes the pipeline like any other, so nothing here guards data. Start at
 * {@link dev.ambit.semantics.metric.MetricWriter}. Internal.
 */
@NullMarked
package dev.ambit.semantics.metric;

import org.jspecify.annotations.NullMarked;
