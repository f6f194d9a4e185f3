/** Measures Ambit beside its peers, on one database in one run. No test belongs here, and no timing anywhere else. */
@NullMarked
package dev.ambit.benchmarks;

import org.jspecify.annotations.NullMarked;
