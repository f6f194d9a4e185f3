/** The {@code jdbc:ambit:} driver, on Avatica's framework. It translates JDBC to the engine and knows no policy. */
@NullMarked
package dev.ambit.jdbc;

import org.jspecify.annotations.NullMarked;
