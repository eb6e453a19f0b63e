package dev.bobbin.scoreboard.competitor;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.util.Locale;
import java.util.function.Consumer;

/** Bobbin with its defaults, or with the one feature that a variant names. */
final class Bobbins {
    private static final String POOL = "io";

    private Bobbins() {}

    static Competitor start(String variant, int threads, Consumer<Throwable> onFailure) {
        Bobbin.Builder builder = Bobbin.builder()
                .pool(spec(variant, threads))
                .failureHandler(failure -> onFailure.accept(failure.cause()));
        if (variant.equals("context")) {
            builder.propagator(RequestId.propagator());
        }
        Bobbin bobbin = builder.build();
        BobbinServiceAsync facade = BobbinServiceAsync.create(new BobbinService(), bobbin);
        return new Competitor(
                variant.equals("void") ? facade::run : bobbin.pool(POOL), caller(variant, facade, bobbin), bobbin);
    }

    private static PoolSpec spec(String variant, int threads) {
        PoolSpec fixed = PoolSpec.fixed(POOL, threads);
        return switch (variant) {
            case "bobbin", "void", "proxy", "timeout", "keys", "context" -> fixed;
            case "unbounded" -> fixed.queueCapacity(Integer.MAX_VALUE);
            case "priority" -> fixed.queueOrder(QueueOrder.PRIORITY);
            case "stealing" -> fixed.queueOrder(QueueOrder.WORK_STEALING);
            case "queue-first" -> PoolSpec.io(POOL).growth(Growth.QUEUE_FIRST);
            case "cpu" -> PoolSpec.cpu(POOL);
            case "io" -> PoolSpec.io(POOL);
            case "mixed" -> PoolSpec.mixed(POOL);
            case "virtual" -> PoolSpec.virtual(POOL);
            case "single" -> PoolSpec.single(POOL);
            case "cached" -> PoolSpec.cached(POOL, threads).policy(Policy.CALLER_RUNS);
            default ->
                fixed.policy(Policy.valueOf(variant.toUpperCase(Locale.ROOT).replace('-', '_')));
        };
    }

    private static Caller caller(String variant, BobbinServiceAsync facade, Bobbin bobbin) {
        return switch (variant) {
            case "proxy" -> ProxiedServiceProxy.create(new ProxiedService(), bobbin);
            case "timeout" -> facade::timed;
            case "keys" -> n -> facade.keyed(KeyedChains.key(n), n);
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
