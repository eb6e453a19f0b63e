package proxies;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

public class Proxied {
    interface Store<K> {
        class ThreadPool {}

        @Async void put(K key, String target, String facade) throws IOException;
        @Async <V extends K> CompletionStage<? extends V> load(V key);
        @Async Future<String> narrowed();
        @Async Future<String> raw();
        <X extends Exception> K orThrow(X failure) throws X;
        Object secret(ThreadPool pool);
        default int version(String... tags) { return 1; }
        @Deprecated void old();
        static void utility() {}
    }

    interface Reads { Object read() throws IOException; }
    interface ReadsText { String read() throws FileNotFoundException, InterruptedException; }

    abstract static class Base<K> implements Store<K>, Serializable {
        private static final long serialVersionUID = 1;
    }

    @AsyncProxy
    @SuppressWarnings("unchecked")
    static class Disk<K> extends Base<K> implements Reads, ReadsText, Comparator<K> {
        private static final long serialVersionUID = 1;

        private static class Secret {}

        @Override public void put(K key, String target, String facade) {}
        @Override public <W extends K> CompletableFuture<W> load(W key) { return null; }
        @Override public FutureTask<String> narrowed() { return null; }
        @SuppressWarnings("rawtypes") @Override public Future raw() { return null; }
        @Override public <X extends Exception> K orThrow(X failure) { return null; }
        @Override public Secret secret(Store.ThreadPool pool) { return null; }
        @Deprecated @Override public void old() {}
        @Override public String read() throws FileNotFoundException { return ""; }
        @Override public int compare(K a, K b) { return 0; }
        @Async public List<K> onlyOnTheFacade() { return null; }
    }

    static void use(Proxied_DiskProxy<String> proxy) throws FileNotFoundException {
        Store<String> store = proxy;
        Comparator<String> order = proxy;
        String text = proxy.read();
    }
}
