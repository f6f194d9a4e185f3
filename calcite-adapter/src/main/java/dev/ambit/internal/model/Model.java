package dev.ambit.internal.model;

import dev.ambit.Directory;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A whole {@code model.json}, with the environment filled in.
 *
 * @param users the accounts listed in the file, by name
 * @param digest tells models apart in the audit; no secret goes into it
 */
public record Model(
        SourceModel source,
        DirectoryModel directory,
        Map<String, Directory.Account> users,
        PolicyModel policy,
        Limits limits,
        @Nullable Path auditFile,
        String digest) {

    /** Leaves out the secrets and the users. */
    @Override
    public String toString() {
        return "Model " + digest;
    }
}
