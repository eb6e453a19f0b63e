package app;

import dev.bobbin.Pool;

@Pool(name = "db", maxThreads = 2)
public interface AppPools {}
