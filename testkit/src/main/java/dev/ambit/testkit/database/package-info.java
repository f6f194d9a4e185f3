/** How a test makes a database, puts Ambit in front of it, and records what either answers. */
@NullMarked
package dev.ambit.testkit.database;

import org.jspecify.annotations.NullMarked;
