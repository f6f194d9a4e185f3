/** The JSON of requests, replies and errors, which all of the agent shares. Internal: it may change in any release. */
@NullMarked
package dev.ambit.agent.json;

import org.jspecify.annotations.NullMarked;
