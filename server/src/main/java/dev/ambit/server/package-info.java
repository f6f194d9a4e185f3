/**
 * What the network entrances share: the live model, one Jetty, health and metrics. An entrance's own protocol belongs in
 * its module. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.server;

import org.jspecify.annotations.NullMarked;
