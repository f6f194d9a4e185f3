/**
 * Who may see what: callers, scopes, the department tree, and each table's policy with its conditions already bound. No
 * I/O and no SQL text. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy;

import org.jspecify.annotations.NullMarked;
