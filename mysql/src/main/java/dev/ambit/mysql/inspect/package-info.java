/** Reads the server's catalog and the account's grants. Internal: it may change in any release. */
@NullMarked
package dev.ambit.mysql.inspect;

import org.jspecify.annotations.NullMarked;
