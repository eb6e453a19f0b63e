package library;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import dev.bobbin.Pool;
import java.util.List;

@Pool(name = "db", maxThreads = 1)
public abstract class Repository<T> {
    @Async(pool = "db")
    public List<Object> save(@OrderedBy String id, T value) {
        return List.of(value, Thread.currentThread().getName());
    }
}
