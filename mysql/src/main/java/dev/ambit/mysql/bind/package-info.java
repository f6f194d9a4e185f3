/** What an expression means in MySQL, which functions are allowed, and which calls cannot fail. Internal: it may change in any release. */
@NullMarked
package dev.ambit.mysql.bind;

import org.jspecify.annotations.NullMarked;
