/** The model's {@code server} section, as records. Internal: it may change in any release. */
@NullMarked
package dev.ambit.server.settings;

import org.jspecify.annotations.NullMarked;
