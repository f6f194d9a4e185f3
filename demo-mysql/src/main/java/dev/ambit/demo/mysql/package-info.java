/** A throwaway MySQL or MariaDB, and the shop on it. Only tests and benchmarks use these: the bundled server is too large to ship. */
@NullMarked
package dev.ambit.demo.mysql;

import org.jspecify.annotations.NullMarked;
