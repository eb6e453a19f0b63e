package dev.bobbin.consumers.shop;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.bobbin.Async;

class Upload {
    @AssistedFactory
    interface Factory {
        Upload create(String file);
    }

    private final String file;

    @AssistedInject
    Upload(@Assisted String file) {
        this.file = file;
    }

    @Async(pool = "cpu")
    String send() {
        return file + " from " + Thread.currentThread().getName();
    }
}
