package dev.ambit.rollout;

import java.nio.file.Path;
import java.util.List;

/**
 * What {@code init} is asked to draft, and what it is told because it cannot guess it.
 *
 * @param schemas the first is the model's default. None stands for the source's usual one
 * @param deptColumns each is {@code column}, for every table that has it, or {@code table.column}; so are the next two
 * @param openTables those that are open to all callers, or to all of one tenant
 */
public record DraftRequest(
        String url,
        String username,
        List<String> schemas,
        Path out,
        List<String> deptColumns,
        List<String> userColumns,
        List<String> tenantColumns,
        List<String> openTables) {}
