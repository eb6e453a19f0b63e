package dev.bobbin.consumers.shop;

import dev.bobbin.Async;
import dev.bobbin.GeneratedNames;

@GeneratedNames(facade = "ArchiveCalls")
class Archive {
    @Async
    int size() {
        return 3;
    }
}
