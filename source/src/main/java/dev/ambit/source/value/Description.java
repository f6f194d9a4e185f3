package dev.ambit.source.value;

import java.util.List;

/**
 * What a statement takes and gives.
 *
 * @param parameterTypes the source's short names; text for a parameter that nothing uses
 */
public record Description(List<ResultColumn> columns, List<String> parameterTypes) {}
