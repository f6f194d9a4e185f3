/** Random queries in PostgreSQL's SQL that have one right answer, on whatever tables a {@link dev.ambit.generator.SchemaVocabulary} offers. */
package dev.ambit.generator;
