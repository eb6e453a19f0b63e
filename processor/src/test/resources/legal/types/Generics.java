package types;

import dev.bobbin.Async;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

@Async
public class Generics<T extends Comparable<? super T>, E extends Exception> {
    public T plain(T value) throws E { return value; }
    public <U extends T> U bounded(U value) { return value; }
    public <T> T shadows(T value, E outer) { return value; }
    public <U extends Number & Comparable<U> & Serializable> List<U> intersection(U value) { return null; }
    public <K extends Enum<K>, V extends List<? extends K>> Map<K, V> recursive(Class<K> type) { return null; }
    public <X extends Throwable> void generic(X failure) throws X {}
    public <R> R onlyInTheResult() { return null; }
    public List<? super T>[] wildcards(Map<?, ? extends List<? super T>> map) { return null; }
    public <Call, Route, Override, String> Call namedLikeTypes(Route route, Override o, String s, java.lang.String real) { return null; }

    public class Inner<U> {
        @Async
        public Map<T, U> both(T outer, U inner, Generics<String, RuntimeException>.Inner<T> other) { return null; }
    }

    public class Plain {
        @Async
        public <T> T hides(T value) { return value; }
    }

    static void use(GenericsAsync<String, Exception> facade, Generics_InnerAsync<String, Exception, Integer> inner) {
        CompletableFuture<String> plain = facade.plain("");
        CompletableFuture<Integer> shadows = facade.shadows(1, new Exception());
        CompletableFuture<List<Long>> intersection = facade.intersection(1L);
        CompletableFuture<Map<String, Integer>> both = inner.both("", 1, null);
    }
}
