package dev.ambit.agent.web;

import static java.util.Objects.requireNonNull;

import io.javalin.config.RoutesConfig;
import java.util.List;
import java.util.Map;

/** The page's files, which are served from the jar. */
final class Page {
    /** Nothing loads from another host, no inline script runs, and no string can be set as HTML. */
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

    private static final String FOLDER = "dev/ambit/agent/web/";
    private static final List<String> FILES = List.of(
            "app.css",
            "icon.svg",
            "app.js",
            "api.js",
            "chart.js",
            "chat.js",
            "console.js",
            "dom.js",
            "markdown.js",
            "result.js",
            "schema.js",
            "session.js",
            "words.js");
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
        serve(routes, "/", FOLDER + "index.html");
        serve(routes, "/api/openapi.json", FOLDER + "openapi.json");
        serve(routes, "/page/marked.js", "META-INF/resources/webjars/marked/18.1.3/lib/marked.esm.js");
        FILES.forEach(file -> serve(routes, "/page/" + file, FOLDER + file));
    }

    private static void serve(RoutesConfig routes, String path, String resource) {
        String type = TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)) + "; charset=utf-8";
        routes.get(
                path,
                request -> request.contentType(type)
                        .header("Content-Security-Policy", POLICY)
                        .header("Referrer-Policy", "same-origin")
                        .result(requireNonNull(Page.class.getClassLoader().getResourceAsStream(resource), resource)));
    }
}
