/** MySQL and MariaDB as sources. One dialect serves both: what only one of them has, the other refuses by itself. Internal: it may change in any release. */
@NullMarked
package dev.ambit.mysql;

import org.jspecify.annotations.NullMarked;
