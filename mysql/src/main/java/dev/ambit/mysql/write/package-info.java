/** MySQL's spelling of masks, fences, clauses and a policy's comparisons. Internal: it may change in any release. */
@NullMarked
package dev.ambit.mysql.write;

import org.jspecify.annotations.NullMarked;
