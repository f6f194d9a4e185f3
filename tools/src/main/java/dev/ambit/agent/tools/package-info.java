/** What a language model can do, defined once for the chat, MCP and embedders. Internal: it may change in any release. */
@NullMarked
package dev.ambit.agent.tools;

import org.jspecify.annotations.NullMarked;
