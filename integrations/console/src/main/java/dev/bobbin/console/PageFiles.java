package dev.bobbin.console;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page's own files, from this jar. */
final class PageFiles {
    /** No escapes, and no dot but between two words, so that no path can lead out of the page's folder. */
    private static final Pattern PATH =
            Pattern.compile("(?:/[a-z]{1,20})?/[A-Za-z-]{1,40}(?:\\.[a-z]{3})?\\.([a-z]{2,4})");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    @Nullable
    Response find(String path) throws IOException {
        Matcher file = PATH.matcher(path.equals("/") ? "/index.html" : path);
        String type = file.matches() ? TYPES.get(file.group(1)) : null;
        if (type == null) {
            return null;
        }
        try (InputStream in = PageFiles.class.getResourceAsStream("page" + file.group())) {
            return in == null ? null : Response.file(type, in.readAllBytes());
        }
    }
}
