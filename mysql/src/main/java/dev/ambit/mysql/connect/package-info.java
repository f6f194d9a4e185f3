/** Connections through MariaDB's driver: pinned settings, streaming, cancelling, warnings and errors. Internal: it may change in any release. */
@NullMarked
package dev.ambit.mysql.connect;

import org.jspecify.annotations.NullMarked;
