package app;

import dev.bobbin.Async;

interface Mailer {
    @Async(pool = "cpu")
    String send();
}
