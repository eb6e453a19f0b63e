package dev.bobbin.console;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A web page that shows what a Bobbin is doing, and if allowed, changes it.
 *
 * <pre>{@code
 * BobbinConsole console = BobbinConsole.builder(bobbin).port(7070).allowChanges(true).start();
 * }</pre>
 *
 * <p>It listens on the loopback interface and is read-only unless told otherwise, and shows nothing without its token. It
 * has daemon threads of its own, so it keeps no JVM alive and answers while every pool is stuck. It closes when its Bobbin
 * has closed and the last task has ended.
 */
public final class BobbinConsole implements AutoCloseable {
    static final System.Logger LOG = System.getLogger("dev.bobbin.console");

    private final Bobbin bobbin;
    private final Workers workers;
    private final Server server;
    private final URI uri;

    private final PoolListener closer = new PoolListener() {
        @Override
        public void onTermination(ThreadPool pool) {
            closeIfBobbinHasEnded();
        }
    };

    private BobbinConsole(Builder builder) {
        bobbin = builder.bobbin;
        InetAddress address = builder.address();
        Hosts hosts = new Hosts(address, builder.host, builder.allowedHosts);
        Token token = builder.token != null ? builder.token : Token.random();
        workers = new Workers(builder.timeLimit);
        Router router = new Router(hosts, token, new Api(bobbin, workers, builder.allowChanges));
        server = new Server(new InetSocketAddress(address, builder.port), builder.timeLimit, router);

        String page = "http://" + hosts.own() + ":" + server.port() + "/";
        uri = URI.create(page + token.asFragment());
        // A token that was given outlives this process, and whoever gave it knows it, so the log does not get it.
        LOG.log(
                Level.INFO,
                "Bobbin's console " + (builder.allowChanges ? "allows changes" : "is read-only") + ", and is at "
                        + (builder.token == null ? uri : page));
    }

    /** Begins a console for this Bobbin. */
    public static Builder builder(Bobbin bobbin) {
        return new Builder(requireNonNull(bobbin, "bobbin"));
    }

    /** Returns the address to open. The token is in its fragment, which a browser never sends to a server or a proxy. */
    public URI uri() {
        return uri;
    }

    /** Stops listening, and drops the open connections. The Bobbin goes on. Closing again does nothing. */
    @Override
    public void close() {
        server.close();
        workers.close();
        bobbin.removeListener(closer);
    }

    private void closeIfBobbinHasEnded() {
        if (bobbin.isClosing() && bobbin.pools().stream().allMatch(BobbinConsole::hasEnded)) {
            close();
        }
    }

    private static boolean hasEnded(ThreadPool pool) {
        ThreadPool.State state = pool.state();
        return state == ThreadPool.State.TIDYING || state == ThreadPool.State.TERMINATED;
    }

    /** Assembles a {@link BobbinConsole}. */
    public static final class Builder {
        private final Bobbin bobbin;
        private final Set<String> allowedHosts = new HashSet<>();
        private int port;
        private @Nullable String host;
        private @Nullable Token token;
        private boolean allowChanges;
        private Duration timeLimit = Duration.ofSeconds(5);

        private Builder(Bobbin bobbin) {
            this.bobbin = bobbin;
        }

        /** Sets the port. The default is 0, for any free one. */
        public Builder port(int port) {
            if (port < 0 || port > 65_535) {
                throw new IllegalArgumentException(
                        "The console's port is " + port + ". Use 1 to 65535, or 0 for any free one.");
            }
            this.port = port;
            return this;
        }

        /**
         * Sets the name or address to listen on, or {@code 0.0.0.0} for all. The default is the loopback interface. The
         * console speaks plain HTTP, so whoever can watch the network can read its token.
         */
        public Builder host(String host) {
            this.host = Hosts.clean(requireNonNull(host, "host"));
            return this;
        }

        /** Accepts one more name in the {@code Host} header, such as that of a proxy in front of the console. */
        public Builder allowHost(String name) {
            allowedHosts.add(Hosts.clean(requireNonNull(name, "name")));
            return this;
        }

        /** Sets the token, which is then not logged. By default it is random, and logged as part of the address. */
        public Builder token(String token) {
            this.token = Token.of(requireNonNull(token, "token"));
            return this;
        }

        /** Sets whether those who have the token may change settings, pause pools and cancel calls. By default they may not. */
        public Builder allowChanges(boolean allow) {
            allowChanges = allow;
            return this;
        }

        /** Sets the time for each of a request's three steps: to arrive, to be worked on, and for its answer to be read. */
        Builder timeLimit(Duration limit) {
            timeLimit = limit;
            return this;
        }

        /**
         * Starts the console, and logs its address.
         *
         * @throws IllegalArgumentException if the host is unknown
         * @throws java.io.UncheckedIOException if it cannot listen there, as when the port is taken
         */
        public BobbinConsole start() {
            BobbinConsole console = new BobbinConsole(this);
            bobbin.addListener(console.closer);
            console.closeIfBobbinHasEnded();
            return console;
        }

        private InetAddress address() {
            try {
                return host == null ? InetAddress.getLoopbackAddress() : InetAddress.getByName(host);
            } catch (UnknownHostException e) {
                throw new IllegalArgumentException(
                        "The console's host \"" + host + "\" is unknown. Use a name or an address of this machine.", e);
            }
        }
    }
}
