package dev.bobbin.dagger;

import dagger.Module;
import dagger.Provides;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;

/**
 * Binds the {@code cpu} and {@code io} pools of whatever {@link Bobbin} the component has. It has no scope, so use it
 * in place of {@link BobbinModule} when the Bobbin comes from {@code @BindsInstance}, from a component dependency or
 * from a scope of your own.
 */
@Module
public final class BuiltInPoolsModule {
    private BuiltInPoolsModule() {}

    @Provides
    @PoolName("cpu")
    static ThreadPool cpu(Bobbin bobbin) {
        return bobbin.pool("cpu");
    }

    @Provides
    @PoolName("io")
    static ThreadPool io(Bobbin bobbin) {
        return bobbin.pool("io");
    }
}
