package dev.bobbin.scoreboard.competitor;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.util.Locale;
import java.util.function.Consumer;

/** Bobbin with its defaults, or with the one feature that a variant names. */
final class Bobbins {
    static final String POOL = "io";

    private Bobbins() {}

    static Competitor start(String variant, int threads, Consumer<Throwable> onFailure) {
        Bobbin.Builder builder = Bobbin.builder()
                .pool(spec(variant, threads))
                .failureHandler(failure -> onFailure.accept(failure.cause()));
        return switch (variant) {
            case "context" -> plain(builder.propagator(RequestId.propagator()).build());
            case "listener" -> Observers.listened(builder);
            case "metrics" -> Observers.metered(builder, Timing.STANDARD);
            case "metrics-mdc" -> Observers.meteredWithMdc(builder);
            case "console" -> plain(OpenConsole.on(builder.build()));
            case "jfr" -> Observers.recorded(builder);
            default -> competitor(variant, builder.build());
        };
    }

    static Competitor plain(Bobbin bobbin) {
        return competitor("bobbin", bobbin);
    }

    private static Competitor competitor(String variant, Bobbin bobbin) {
        BobbinServiceAsync facade = BobbinServiceAsync.create(new BobbinService(), bobbin);
        return new Competitor(
                variant.equals("void") ? facade::run : bobbin.pool(POOL), caller(variant, facade, bobbin), bobbin);
    }

    private static PoolSpec spec(String variant, int threads) {
        return switch (variant) {
            case "io" -> PoolSpec.io(POOL);
            case "mixed" -> PoolSpec.mixed(POOL);
            case "virtual" -> PoolSpec.virtual(POOL);
            case "cached" -> PoolSpec.cached(POOL, threads).policy(Policy.CALLER_RUNS);
            default -> adjusted(PoolSpec.fixed(POOL, threads), variant);
        };
    }

    private static PoolSpec adjusted(PoolSpec fixed, String variant) {
        return switch (variant) {
            case "bobbin", "void", "proxy", "timeout", "supply-async" -> fixed;
            case "context", "listener", "metrics", "metrics-mdc", "jfr", "console" -> fixed;
            case "tracing" -> fixed.traceCallers(true);
            case "unbounded" -> fixed.queueCapacity(Integer.MAX_VALUE);
            case "priority" -> fixed.queueOrder(QueueOrder.PRIORITY);
            case "stealing" -> fixed.queueOrder(QueueOrder.WORK_STEALING);
            default ->
                fixed.policy(Policy.valueOf(variant.toUpperCase(Locale.ROOT).replace('-', '_')));
        };
    }

    private static Caller caller(String variant, BobbinServiceAsync facade, Bobbin bobbin) {
        return switch (variant) {
            case "proxy" -> ProxiedServiceProxy.create(new ProxiedService(), bobbin);
            case "timeout" -> facade::timed;
            case "supply-async" -> Caller.on(bobbin.pool(POOL));
            case "priority" -> {
                RankedServiceAsync ranked = RankedServiceAsync.create(new RankedService(), bobbin);
                yield n -> (n & 1) == 0 ? ranked.urgent(n) : ranked.idle(n);
            }
            default ->
                n -> switch (n & 3) {
                    case 0 -> facade.blend(n, n + 1);
                    case 1 -> facade.length(Work.word(n));
                    default -> facade.square(n);
                };
        };
    }
}
