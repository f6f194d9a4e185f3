/** Random queries that have one right answer, on whatever tables a {@link dev.ambit.generator.Vocabulary} offers. */
package dev.ambit.generator;
