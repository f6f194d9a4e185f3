/** A throwaway Trino for the tests and the benchmarks. It is not part of the distribution. */
@NullMarked
package dev.ambit.demo.trino;

import org.jspecify.annotations.NullMarked;
