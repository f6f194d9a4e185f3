/** The HTTP routes and the web page. {@code openapi.json} describes the routes, which are public; the classes are internal. */
@NullMarked
package dev.ambit.agent.web;

import org.jspecify.annotations.NullMarked;
