package dev.ambit.agent.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;

/** The page's files, which are served from the jar. */
final class Page {
    /** Nothing loads from another host, no inline script runs, and no string can be set as HTML. */
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

    private static final String FOLDER = "dev/ambit/agent/web/";
    private static final Pattern OWN_FILE = Pattern.compile("([a-z]+/)?[a-z-]+\\.(js|css|svg)");
    private static final String WEBJARS = "META-INF/resources/webjars/";
    private static final String EDITOR = WEBJARS + "codemirror/5.65.20/";

    /** By their names on the page. The versions are those in the module's {@code pom.xml}. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "lib/marked.js", WEBJARS + "marked/18.1.3/lib/marked.esm.js",
            "lib/chart.js", WEBJARS + "chart.js/4.5.1/dist/chart.umd.min.js",
            "lib/codemirror.js", EDITOR + "lib/codemirror.js",
            "lib/codemirror.css", EDITOR + "lib/codemirror.css",
            "lib/sql-mode.js", EDITOR + "mode/sql/sql.js",
            "lib/show-hint.js", EDITOR + "addon/hint/show-hint.js",
            "lib/show-hint.css", EDITOR + "addon/hint/show-hint.css");

    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html",
            "css",
            "text/css",
            "js",
            "text/javascript",
            "svg",
            "image/svg+xml",
            "json",
            "application/json");

    private Page() {}

    static void addTo(RoutesConfig routes) {
        routes.get("/", request -> serve(request, FOLDER + "index.html"));
        routes.get("/api/openapi.json", request -> serve(request, FOLDER + "openapi.json"));
        routes.get("/page/<file>", request -> {
            String file = request.pathParam("file");
            if (OWN_FILE.matcher(file).matches()) {
                serve(request, LIBRARIES.getOrDefault(file, FOLDER + file));
            } else {
                request.status(HttpStatus.NOT_FOUND);
            }
        });
    }

    private static void serve(Context request, String resource) {
        InputStream content = Page.class.getClassLoader().getResourceAsStream(resource);
        if (content == null) {
            request.status(HttpStatus.NOT_FOUND);
            return;
        }
        request.contentType(TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)) + "; charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .header("Referrer-Policy", "same-origin")
                .result(content);
    }
}
