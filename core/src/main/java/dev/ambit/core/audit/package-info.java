/** The record of who asked what, as JSON Lines. It never holds a result, a parameter or a secret. Internal: it may change in any release. */
@NullMarked
package dev.ambit.core.audit;

import org.jspecify.annotations.NullMarked;
