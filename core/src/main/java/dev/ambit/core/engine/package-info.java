/**
 * The one path from every entrance to the source: caller, plan, audit, rows. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.core.engine;

import org.jspecify.annotations.NullMarked;
