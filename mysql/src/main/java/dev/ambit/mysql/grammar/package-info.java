/** MySQL's tokens, keywords, precedence and special forms. Internal: it may change in any release. */
@NullMarked
package dev.ambit.mysql.grammar;

import org.jspecify.annotations.NullMarked;
