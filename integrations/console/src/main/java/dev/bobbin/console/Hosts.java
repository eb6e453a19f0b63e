package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import com.sun.net.httpserver.Headers;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that the console goes by. Another site can point a name of its own at this machine, and its pages then count
 * as the console's origin, so an unknown name is rejected. It cannot do that with an address. The port is not checked,
 * because a tunnel or a container changes it.
 */
final class Hosts {
    private static final String IPV6 = "\\[[0-9a-f:.]+]";
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|" + IPV6);
    private static final Pattern NAME_AND_PORT = Pattern.compile("([a-z0-9._-]+|" + IPV6 + ")(:\\d{1,5})?");

    private final Set<String> names = new HashSet<>(Set.of("localhost", "127.0.0.1", "[::1]"));
    private final String own;
    private final boolean acceptsAnyAddress;

    Hosts(InetAddress listeningOn, @Nullable String host, Set<String> allowed) {
        own = host == null || listeningOn.isAnyLocalAddress() ? loopback() : host;
        acceptsAnyAddress = !listeningOn.isLoopbackAddress();
        names.add(own);
        names.addAll(allowed);
    }

    /** Returns a name or an address as a browser writes it in a header. */
    static String clean(String host) {
        String name = host.strip().toLowerCase(Locale.ROOT);
        if (!name.startsWith("[") && name.indexOf(':') != name.lastIndexOf(':')) {
            name = "[" + name + "]";
        }
        Matcher parts = NAME_AND_PORT.matcher(name);
        if (!parts.matches() || parts.group(2) != null) {
            throw new IllegalArgumentException("The console's host is " + Json.line(host)
                    + ". Use a name or an address alone, without a scheme or a port.");
        }
        return name;
    }

    /** The host of the address to open. */
    String own() {
        return own;
    }

    /** Rejects a request that is meant for another host, or that a page of another origin has made. */
    void check(Headers headers) {
        List<String> hosts = headers.getOrDefault("Host", List.of());
        String host = hosts.size() == 1 ? hosts.get(0).strip().toLowerCase(Locale.ROOT) : "";
        Matcher parts = NAME_AND_PORT.matcher(host);
        if (!parts.matches() || !accepts(parts.group(1))) {
            throw new HttpError(
                    HTTP_FORBIDDEN,
                    "The console does not go by the name in the Host header. Open it by its address, or give the name"
                            + " to bobbin.console.host or BobbinConsole.Builder.allowHost.");
        }
        for (String origin : headers.getOrDefault("Origin", List.of())) {
            if (!origin.equalsIgnoreCase("http://" + host) && !origin.equalsIgnoreCase("https://" + host)) {
                throw new HttpError(
                        HTTP_FORBIDDEN,
                        "The request comes from a page of another origin. If it came through a proxy, have that pass"
                                + " the Host header on.");
            }
        }
    }

    private boolean accepts(String name) {
        return names.contains(name)
                || (acceptsAnyAddress && ADDRESS.matcher(name).matches());
    }

    private static String loopback() {
        return InetAddress.getLoopbackAddress().getAddress().length == 4 ? "127.0.0.1" : "[::1]";
    }
}
