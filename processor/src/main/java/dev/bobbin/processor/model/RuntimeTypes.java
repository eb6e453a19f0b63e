package dev.bobbin.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;

/** The types that generated code is written against. The processor does not depend on their jars. */
public final class RuntimeTypes {
    private static final String DISPATCH = "dev.bobbin.runtime.dispatch";

    public static final ClassName BOBBIN = ClassName.get("dev.bobbin.runtime", "Bobbin");
    public static final ClassName THREAD_POOL = ClassName.get("dev.bobbin.pool", "ThreadPool");
    public static final ClassName POOL_SPEC = ClassName.get("dev.bobbin.pool", "PoolSpec");

    public static final ClassName ROUTE = ClassName.get(DISPATCH, "Route");
    public static final ClassName ENDPOINT = ClassName.get(DISPATCH, "Endpoint");
    public static final ClassName DISPATCHER = ClassName.get(DISPATCH, "Dispatcher");
    public static final ClassName CALL = ClassName.get(DISPATCH, "Call");
    public static final ClassName STAGE_CALL = ClassName.get(DISPATCH, "StageCall");
    public static final ClassName FUTURE_CALL = ClassName.get(DISPATCH, "FutureCall");
    public static final ClassName JOBS = ClassName.get(DISPATCH, "Jobs");
    public static final ClassName PROXIES = ClassName.get(DISPATCH, "Proxies");
    public static final ClassName PROXY_BASE = ClassName.get(DISPATCH, "ProxyBase");
    public static final ClassName GENERATED = ClassName.get(DISPATCH, "Generated");

    public static final ClassName POOL_NAME = ClassName.get("dev.bobbin.dagger", "PoolName");
    public static final ClassName INJECT = ClassName.get("javax.inject", "Inject");
    public static final ClassName MODULE = ClassName.get("dagger", "Module");
    public static final ClassName PROVIDES = ClassName.get("dagger", "Provides");
    public static final ClassName INTO_SET = ClassName.get("dagger.multibindings", "IntoSet");

    public static final ClassName COMPLETABLE_FUTURE = ClassName.get(CompletableFuture.class);
    public static final ClassName COMPLETION_STAGE = ClassName.get(CompletionStage.class);
    public static final ClassName FUTURE = ClassName.get(Future.class);

    private RuntimeTypes() {}
}
