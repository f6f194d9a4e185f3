/**
 * What Ambit needs of a database. A new one implements {@link dev.ambit.source.SourceKind}, which leads to all the
 * rest. Nothing here knows who is asking. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.source;

import org.jspecify.annotations.NullMarked;
