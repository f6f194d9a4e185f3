/** A throwaway PostgreSQL and the shop that the demo and the tests query. Nothing here knows about policies. */
@NullMarked
package dev.ambit.demo;

import org.jspecify.annotations.NullMarked;
