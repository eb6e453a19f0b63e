package inheritance;

import dev.bobbin.Async;
import dev.bobbin.Scheduled;
import inheritance.library.Repository;
import java.util.List;
import java.util.concurrent.CompletableFuture;

public class Subclasses {
    static class Unannotated extends Repository<Number> {}

    static class Renames<E> extends Repository<List<E>> {}

    static class OfArrays extends Repository<String[]> {}

    static class OfFutures extends Repository<CompletableFuture<String>> {}

    @SuppressWarnings("rawtypes")
    static class Raw extends Repository {}

    static class Overrides extends Repository<CharSequence> {
        @Override public String save(String id, CharSequence value) { return ""; }
    }

    static class Reconfigures extends Repository<String> {
        @Async(pool = "cpu") @Override public String save(String id, String value) { return ""; }
    }

    private static class Fake extends Repository<String> {}

    interface Wide { @Async Object name(); }
    interface Narrow { @Async(pool = "io") String name(); }
    interface Diamond extends Wide, Narrow {}

    static class Concrete { public String name() { return ""; } }
    static class Meets extends Concrete implements Wide {}

    abstract static class Job { @Scheduled(fixedDelay = "1s") abstract void run(); }
    static class Sweep extends Job { @Override void run() {} }

    static void use(
            Subclasses_UnannotatedAsync unannotated,
            Subclasses_RenamesAsync<String> renames,
            Subclasses_OfArraysAsync arrays,
            Subclasses_OfFuturesAsync futures,
            Subclasses_RawAsync raw,
            Subclasses_OverridesAsync overrides,
            Subclasses_DiamondAsync diamond,
            Subclasses_MeetsAsync meets,
            Subclasses_SweepSchedule sweep) {
        CompletableFuture<List<Integer>> bounded = unannotated.all(Integer.class);
        CompletableFuture<Integer> size = unannotated.size();
        CompletableFuture<Integer> echo = renames.echo(1, List.of(""));
        CompletableFuture<List<String[]>> all = arrays.all(String[].class);
        CompletableFuture<String> chained = futures.save("", null);
        CompletableFuture<Object> erased = raw.save("", 1);
        CompletableFuture<String> covariant = overrides.save("", "");
        CompletableFuture<String> once = diamond.name();
        CompletableFuture<String> met = meets.name();
    }
}
