package proxies;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import java.util.List;
import java.util.concurrent.Future;

public class Shadowed {
    interface Stock {
        class Item {}

        class Shadowed_ShelfAsync {}

        @Async void put(proxies.Item item, Item entry);
    }

    interface Catalogue<T> {
        @Async Future<List<Item>> all(T like);
    }

    @AsyncProxy
    static class Shelf implements Stock, Catalogue<Item> {
        @Override public void put(proxies.Item item, Item entry) {}
        @Override public Future<List<proxies.Item>> all(proxies.Item like) { return null; }
    }
}
