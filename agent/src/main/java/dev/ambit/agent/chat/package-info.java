/** One question's way through a language model and the tools. Internal: it may change in any release. */
@NullMarked
package dev.ambit.agent.chat;

import org.jspecify.annotations.NullMarked;
