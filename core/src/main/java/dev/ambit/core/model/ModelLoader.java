package dev.ambit.core.model;

import dev.ambit.source.SourceKind;
import dev.ambit.source.SourceKinds;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code model.json}. It checks the file alone; the planner checks it against the source. */
public final class ModelLoader {
    static final List<String> SCOPES = List.of("ALL", "DEPT_AND_SUB", "DEPT", "SELF", "CUSTOM");
    private static final int DAY_SECONDS = 86_400;
    private static final long MOST_ROWS = 1_000_000_000_000_000L;
    private static final int MOST_DEPTH = 500;
    private static final int MOST_CONNECTIONS = 1000;

    private ModelLoader() {}

    public static Model load(Path file, Map<String, String> environment) {
        return load(ModelDocument.read(file, environment));
    }

    public static Model load(ModelDocument document) {
        return load(document, null);
    }

    /** For a host that brings its own connections: the source's URL and account are neither needed nor read. */
    public static Model loadWithoutAccount(ModelDocument document, SourceKind kind) {
        return load(document, kind);
    }

    /** {@code hostKind} is null unless a host brings the connections. */
    private static Model load(ModelDocument document, @Nullable SourceKind hostKind) {
        Node root = document.root()
                .withKeys(
                        "version",
                        "source",
                        "directory",
                        "users",
                        "tables",
                        "hashKey",
                        "functions",
                        "barrier",
                        "limits",
                        "audit",
                        "server",
                        "agent",
                        "$schema",
                        "include",
                        "policies",
                        "roles",
                        "views",
                        "metrics",
                        "rollups",
                        "terms",
                        "examples",
                        "always",
                        "combineRoles",
                        "lock");
        if (root.number("version", 1, 0, Integer.MAX_VALUE) != 1) {
            throw root.required("version").error("this release reads version 1 only");
        }
        Node limits =
                root.section("limits").withKeys("maxRows", "previewRows", "timeoutSeconds", "maxSqlLength", "maxDepth");
        SourceModel source = source(
                root.section("source")
                        .withKeys("url", "username", "password", "schema", "poolSize", "allowWritableAccount"),
                hostKind);
        AccountsLoader accounts = new AccountsLoader(root);
        return new Model(
                source,
                accounts.directory(own -> source(own.withKeys("url", "username", "password", "schema"), null)),
                accounts.users(),
                policy(document, source.schema(), limits),
                new Limits(
                        limits.number("maxRows", 100_000, 1, MOST_ROWS),
                        limits.number("previewRows", 200, 1, MOST_ROWS),
                        Duration.ofSeconds(limits.number("timeoutSeconds", 30, 1, DAY_SECONDS))),
                AuditModel.read(document),
                document.digest());
    }

    private static SourceModel source(Node source, @Nullable SourceKind hostKind) {
        boolean connects = hostKind == null;
        SourceKind kind = hostKind == null ? kindOf(source.required("url")) : hostKind;
        String url = connects ? source.required("url").text() : "";
        return new SourceModel(
                kind,
                url,
                connects ? source.text("username") : null,
                connects ? source.optional("password").map(Node::anyText).orElse(null) : null,
                source.optional("schema")
                        .map(schema -> kind.schemaNamed(url, schema.text()))
                        .or(() -> kind.defaultSchema(url))
                        .orElseThrow(() -> source.error("the URL names no database or schema, so \"schema\" must")),
                (int) source.number("poolSize", 10, 1, MOST_CONNECTIONS),
                source.flag("allowWritableAccount"));
    }

    private static SourceKind kindOf(Node url) {
        return SourceKinds.ofUrl(url.text())
                .orElseThrow(() -> url.error("not a " + SourceKinds.names() + " JDBC URL")
                        .withHint("Write " + SourceKinds.urlForms() + "."));
    }

    static boolean enforcesLock(Node root) {
        return root.optional("lock")
                .map(lock -> lock.oneOf("value", List.of("enforce")))
                .isPresent();
    }

    private static PolicyModel policy(ModelDocument document, String schema, Node limits) {
        Node root = document.root();
        Map<String, PolicyModel.Always> always = root.section("always")
                .map(entry -> new PolicyModel.Always(
                        entry.withKeys("column", "where", "description")
                                .required("column")
                                .text(),
                        entry.required("where").text(),
                        entry.text("description")));
        String hashKey = root.text("hashKey");
        Map<String, TableModel> tables = new LinkedHashMap<>();
        TableLoader loader = new TableLoader(root.section("policies"), List.copyOf(always.keySet()), hashKey != null);
        root.required("tables").entries().forEach((name, table) -> tables.put(name, loader.load(name, table)));
        return new PolicyModel(
                schema,
                Collections.unmodifiableMap(tables),
                always,
                root.optional("combineRoles")
                        .filter(way ->
                                way.oneOf("way", List.of("widest", "union")).equals("union"))
                        .isPresent(),
                enforcesLock(root) ? document.lock() : null,
                Semantics.read(root),
                hashKey,
                root.texts("functions"),
                root.optional("barrier")
                        .map(barrier -> barrier.oneOf("barrier", List.of("scan")))
                        .isPresent(),
                (int) limits.number("maxSqlLength", 1 << 20, 1, Integer.MAX_VALUE),
                (int) limits.number("maxDepth", 200, 1, MOST_DEPTH));
    }
}
