/** Tools for those who write a model: they see the whole policy, and never print a stored value. Internal: it may change in any release. */
@NullMarked
package dev.ambit.rollout;

import org.jspecify.annotations.NullMarked;
