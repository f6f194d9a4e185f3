/** What a client may send beside queries: how it is read, and the settings and transaction that it changes. Internal. */
@NullMarked
package dev.ambit.pgwire.session;

import org.jspecify.annotations.NullMarked;
