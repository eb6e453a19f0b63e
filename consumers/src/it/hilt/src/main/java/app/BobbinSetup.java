package app;

import dagger.Module;
import dagger.hilt.InstallIn;
import dagger.hilt.components.SingletonComponent;
import dev.bobbin.dagger.BobbinModule;

@Module(includes = {BobbinModule.class, AppPoolsModule.class})
@InstallIn(SingletonComponent.class)
public interface BobbinSetup {}
