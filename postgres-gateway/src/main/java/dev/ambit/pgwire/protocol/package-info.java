/** The bytes of version 3.0 of PostgreSQL's protocol: its messages in both directions. Nothing here knows of users or queries. Internal. */
@NullMarked
package dev.ambit.pgwire.protocol;

import org.jspecify.annotations.NullMarked;
