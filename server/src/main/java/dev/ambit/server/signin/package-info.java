/** From credentials to a user: the one authenticator of every entrance. Internal: it may change in any release. */
@NullMarked
package dev.ambit.server.signin;

import org.jspecify.annotations.NullMarked;
