package inheritance.library;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import java.util.List;

public abstract class Repository<T> extends Hidden {
    @Async(pool = "db") public T save(@OrderedBy String id, T value) { return value; }
    @Async public <U extends T> List<U> all(Class<U> type) { return null; }
    @Async public <E> E echo(E value, T other) { return value; }
    @Async void notInheritedElsewhere() {}
}
