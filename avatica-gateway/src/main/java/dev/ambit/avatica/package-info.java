/** Avatica's protocol over the Ambit driver, for signed-in users. Internal: it may change in any release. */
@NullMarked
package dev.ambit.avatica;

import org.jspecify.annotations.NullMarked;
