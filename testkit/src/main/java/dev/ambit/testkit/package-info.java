/**
 * The tests of the promise, as one suite that each kind of database extends: see {@link dev.ambit.testkit.PromiseSuite}.
 * All SQL here must run on every database. What only one understands belongs in that one's tests.
 */
@NullMarked
package dev.ambit.testkit;

import org.jspecify.annotations.NullMarked;
