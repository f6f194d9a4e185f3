/** Random queries that have one right answer, on whatever tables a {@link dev.ambit.generator.SchemaVocabulary} offers. */
package dev.ambit.generator;
