package dev.bobbin.durable;

import dagger.Binds;
import dagger.BindsOptionalOf;
import dagger.Lazy;
import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoSet;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.runtime.Bobbin;
import java.nio.file.Path;
import java.util.Optional;
import javax.inject.Singleton;
import javax.sql.DataSource;

/**
 * {@link BobbinModule}, with a {@link DurableCalls}. That is made from the first of these that the component binds: a
 * {@link DurableCalls.Builder}, a {@link DurableFile} {@code Path}, a {@code DataSource}.
 */
@Module(includes = BobbinModule.class)
public abstract class DurableModule {
    private DurableModule() {}

    @BindsOptionalOf
    abstract DurableCalls.Builder builder();

    @BindsOptionalOf
    @DurableFile
    abstract Path file();

    @BindsOptionalOf
    abstract DataSource dataSource();

    @Provides
    @Singleton
    static DurableCalls durableCalls(
            Optional<DurableCalls.Builder> builder,
            @DurableFile Optional<Path> file,
            Optional<Lazy<DataSource>> dataSource) {
        return builder.or(() -> file.map(DurableCalls::embedded))
                .or(() -> dataSource.map(source -> DurableCalls.builder(source.get())))
                .orElseThrow(() -> new IllegalStateException("DurableModule has no database. Bind a DataSource, a"
                        + " @DurableFile Path or a DurableCalls.Builder in the component."))
                .build();
    }

    @Binds
    @IntoSet
    abstract Bobbin.Customizer customizer(DurableCalls durable);
}
