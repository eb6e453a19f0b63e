package types;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

@Async
public class Shapes {
    public int primitives(boolean a, byte b, short c, char d, int e, long f, float g, double h) { return 0; }
    public long[][] arrays(int[] a, String[][] b) { return null; }
    public void varargs(String format, Object... arguments) {}
    public void varargs(int... numbers) {}
    public String overload(int value) throws IOException, InterruptedException { return ""; }
    public int overload(Integer value) { return 0; }
    public double overload(long value) { return 0; }
    public Object overload(Object value) throws Throwable { return null; }
    public Void boxedVoid() { return null; }
    public void keyed(String other, @OrderedBy long key) {}

    @Async(awaitable = true, priority = Integer.MIN_VALUE, timeout = "P1000000DT0.000000001S")
    public void awaited() {}

    @SafeVarargs
    public final <T> int safe(T... items) { return items.length; }

    @SuppressWarnings("unchecked")
    public <T> void unsafe(List<T>... lists) {}

    @SuppressWarnings("rawtypes")
    public List raw(Comparable value) { return null; }

    static void use(ShapesAsync facade) {
        CompletableFuture<Integer> boxed = facade.overload(Integer.valueOf(1));
        CompletableFuture<String> primitive = facade.overload(1);
        CompletableFuture<Void> awaited = facade.awaited();
        CompletableFuture<Integer> safe = facade.safe(List.of(1), List.of(2));
        facade.varargs("%s %s", 1, 2);
    }
}
