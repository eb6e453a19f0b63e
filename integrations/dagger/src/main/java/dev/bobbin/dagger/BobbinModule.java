package dev.bobbin.dagger;

import dagger.BindsOptionalOf;
import dagger.Lazy;
import dagger.Module;
import dagger.Provides;
import dagger.multibindings.Multibinds;
import dev.bobbin.pool.FailureHandler;
import dev.bobbin.runtime.Bobbin;
import java.util.Optional;
import java.util.Set;
import javax.inject.Singleton;

/**
 * Binds one {@link Bobbin} for a {@code @Singleton} component, and its {@code cpu} and {@code io} pools.
 *
 * <p>The Bobbin is built from every {@code @IntoSet} {@link Bobbin.Customizer}. If the component binds a {@link
 * FailureHandler}, that becomes Bobbin's. It is fetched at the first failure, so it may itself inject facades.
 */
@Module(includes = BuiltInPoolsModule.class)
public abstract class BobbinModule {
    private BobbinModule() {}

    @Multibinds
    abstract Set<Bobbin.Customizer> customizers();

    @BindsOptionalOf
    abstract FailureHandler failureHandler();

    @Provides
    @Singleton
    static Bobbin bobbin(Set<Bobbin.Customizer> customizers, Optional<Lazy<FailureHandler>> handler) {
        Bobbin.Builder builder = Bobbin.builder();
        if (handler.isPresent()) {
            Lazy<FailureHandler> lazy = handler.get();
            builder.failureHandler(failure -> lazy.get().handle(failure));
        }
        for (Bobbin.Customizer customizer : customizers) {
            builder.customize(customizer);
        }
        return builder.build();
    }
}
