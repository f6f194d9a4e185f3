/** From a user's name to a caller: accounts, roles, departments and their refresh. Internal: it may change in any release. */
@NullMarked
package dev.ambit.core.directory;

import org.jspecify.annotations.NullMarked;
