package inheritance.library;

import dev.bobbin.Async;

abstract class Hidden {
    @Async public int size() { return 0; }
}
