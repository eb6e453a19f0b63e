package shop;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Generated;

/**
 * Gives Dagger the pools that {@code AppPools} declares. List it in the root component.
 */
@Generated("shop.AppPools")
@Module
public final class AppPoolsModule {
    private AppPoolsModule() {
    }

    @Provides
    @IntoSet
    static Bobbin.Customizer customizer() {
        return new AppPoolsCustomizer();
    }

    @Provides
    @PoolName("db-read")
    static ThreadPool dbReadPool(Bobbin bobbin) {
        return bobbin.pool("db-read");
    }
}
