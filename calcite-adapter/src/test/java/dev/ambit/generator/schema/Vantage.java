package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Variant;
import java.util.List;

/**
 * From where a table is looked at.
 *
 * @param freed the tables that are free of the scope there
 * @param database where a {@code via} finds the parent's rows
 */
record Vantage(ActingRoles roles, List<String> freed, Variant database) {}
