/** The port for clients of PostgreSQL's protocol: its connections, their sign-in, and the session that answers each. Internal. */
@NullMarked
package dev.ambit.pgwire;

import org.jspecify.annotations.NullMarked;
