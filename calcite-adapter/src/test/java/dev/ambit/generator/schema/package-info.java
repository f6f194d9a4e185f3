/**
 * Random schemas, each with a model, one caller and its data: twins that differ only in what is hidden from that
 * caller, and a copy that holds only what they may see. What is hidden is worked out here, without any of Ambit's code.
 */
package dev.ambit.generator.schema;
