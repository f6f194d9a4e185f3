/** The tools over the Model Context Protocol. Internal: it may change in any release. */
@NullMarked
package dev.ambit.agent.mcp;

import org.jspecify.annotations.NullMarked;
