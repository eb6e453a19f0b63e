package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.engine.Pool;
import dev.bobbin.runtime.task.Site;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Route} that ends at one method of a {@link Dispatcher}.
 *
 * <p>The {@code call} methods take up to two numbers and then up to three references, and each returns the smallest
 * object that holds them. They do not all share a name, because javac pays for every overload that it rules out.
 */
public final class Endpoint {
    private final Pool pool;
    private final Site site;
    private final Dispatcher dispatcher;
    private final int method;
    private final boolean returnsStage;

    Endpoint(Pool pool, Site site, Dispatcher dispatcher, int method, boolean returnsStage) {
        this.pool = pool;
        this.site = site;
        this.dispatcher = dispatcher;
        this.method = method;
        this.returnsStage = returnsStage;
    }

    /** As {@link Route#submit(Call)}. The caller vouches that the method's result is a {@code T}. */
    @SuppressWarnings("unchecked") // The processor copies T from the method's signature.
    public <T extends @Nullable Object> CompletableFuture<T> submit(Call<?> call) {
        pool.call(call, site, Pool.UNORDERED);
        return (Call<T>) call;
    }

    /** As {@link Route#submit(Call, Object)}. The caller vouches that the method's result is a {@code T}. */
    @SuppressWarnings("unchecked") // The processor copies T from the method's signature.
    public <T extends @Nullable Object> CompletableFuture<T> submit(Call<?> call, @Nullable Object key) {
        pool.call(call, site, key);
        return (Call<T>) call;
    }

    /** As {@link Route#execute(Call)}. */
    public void execute(Call<?> call) {
        pool.callDetached(call, site, Pool.UNORDERED);
    }

    /** As {@link Route#execute(Call, Object)}. */
    public void execute(Call<?> call, @Nullable Object key) {
        pool.callDetached(call, site, key);
    }

    /** Returns a call with no arguments. */
    public Call<?> call() {
        return new SlotCall.OneInt(this, 0);
    }

    /** Returns a call with one reference. */
    public Call<?> call(@Nullable Object a) {
        return new SlotCall.OneReference(this, a);
    }

    /** Returns a call with two references. */
    public Call<?> call(@Nullable Object a, @Nullable Object b) {
        return new SlotCall.IntAndReferences(this, 0, a, b);
    }

    /** Returns a call with three references. */
    public Call<?> call(@Nullable Object a, @Nullable Object b, @Nullable Object c) {
        return new SlotCall.References(this, a, b, c);
    }

    /** Returns a call with one int. */
    public Call<?> callInt(int m) {
        return new SlotCall.OneInt(this, m);
    }

    /** Returns a call with one int and one reference. */
    public Call<?> callInt(int m, @Nullable Object a) {
        return new SlotCall.LongAndReference(this, m, a);
    }

    /** Returns a call with one int and two references. */
    public Call<?> callInt(int m, @Nullable Object a, @Nullable Object b) {
        return new SlotCall.IntAndReferences(this, m, a, b);
    }

    /** Returns a call with two ints. */
    public Call<?> callInts(int m, int n) {
        return new SlotCall.IntsAndReference(this, m, n, null);
    }

    /** Returns a call with two ints and one reference. */
    public Call<?> callInts(int m, int n, @Nullable Object a) {
        return new SlotCall.IntsAndReference(this, m, n, a);
    }

    /** Returns a call with one long. */
    public Call<?> callLong(long m) {
        return new SlotCall.LongAndReference(this, m, null);
    }

    /** Returns a call with one long and one reference. */
    public Call<?> callLong(long m, @Nullable Object a) {
        return new SlotCall.LongAndReference(this, m, a);
    }

    /** Returns a call with one long and two references. */
    public Call<?> callLong(long m, @Nullable Object a, @Nullable Object b) {
        return new SlotCall.Full(this, m, 0, a, b, null);
    }

    /** Returns a call with one long and three references. */
    public Call<?> callLong(long m, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
        return new SlotCall.Full(this, m, 0, a, b, c);
    }

    /** Returns a call with two longs. */
    public Call<?> callLongs(long m, long n) {
        return new SlotCall.Full(this, m, n, null, null, null);
    }

    /** Returns a call with two longs and one reference. */
    public Call<?> callLongs(long m, long n, @Nullable Object a) {
        return new SlotCall.Full(this, m, n, a, null, null);
    }

    /** Returns a call with two longs and two references. */
    public Call<?> callLongs(long m, long n, @Nullable Object a, @Nullable Object b) {
        return new SlotCall.Full(this, m, n, a, b, null);
    }

    /** Returns a call with two longs and three references. */
    public Call<?> callLongs(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
        return new SlotCall.Full(this, m, n, a, b, c);
    }

    boolean returnsStage() {
        return returnsStage;
    }

    @Nullable
    Object invoke(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) throws Throwable {
        return dispatcher.run(method, m, n, a, b, c);
    }
}
