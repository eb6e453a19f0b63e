package dev.bobbin.consumers.readme;

import dev.bobbin.Async;

class Greeter {
    @Async(pool = "io")
    String greet(String name) {
        return "Hello, " + name + ", from " + Thread.currentThread().getName();
    }
}
