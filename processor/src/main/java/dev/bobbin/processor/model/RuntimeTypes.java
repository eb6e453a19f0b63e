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
    public static final ClassName ROUTE_BUILDER = ClassName.get(DISPATCH, "RouteBuilder");
    public static final ClassName RETRY_OPTIONS = ClassName.get(DISPATCH, "RetryOptions");
    public static final ClassName LIMIT_OPTIONS = ClassName.get(DISPATCH, "LimitOptions");
    public static final ClassName BREAKER_OPTIONS = ClassName.get(DISPATCH, "BreakerOptions");
    public static final ClassName BATCH_OPTIONS = ClassName.get(DISPATCH, "BatchOptions");
    public static final ClassName DURABLE_ROUTE = ClassName.get(DISPATCH, "DurableRoute");
    public static final ClassName DURABLE_OPTIONS = ClassName.get(DISPATCH, "DurableOptions");
    public static final ClassName TYPE_TOKEN = DURABLE_OPTIONS.nestedClass("TypeToken");
    public static final ClassName DISPATCHER = ClassName.get(DISPATCH, "Dispatcher");
    public static final ClassName JOBS = ClassName.get(DISPATCH, "Jobs");
    public static final ClassName PROXIES = ClassName.get(DISPATCH, "Proxies");
    public static final ClassName PROXY_BASE = ClassName.get(DISPATCH, "ProxyBase");
    public static final ClassName GENERATED = ClassName.get(DISPATCH, "Generated");

    public static final ClassName POOL_NAME = ClassName.get("dev.bobbin.dagger", "PoolName");
    public static final ClassName INJECT = ClassName.get("javax.inject", "Inject");
    public static final ClassName MODULE = ClassName.get("dagger", "Module");
    public static final ClassName PROVIDES = ClassName.get("dagger", "Provides");
    public static final ClassName INTO_SET = ClassName.get("dagger.multibindings", "IntoSet");
    public static final ClassName ASSISTED = ClassName.get("dagger.assisted", "Assisted");
    public static final ClassName ASSISTED_FACTORY = ClassName.get("dagger.assisted", "AssistedFactory");
    public static final ClassName ASSISTED_INJECT = ClassName.get("dagger.assisted", "AssistedInject");
    public static final ClassName DISABLE_INSTALL_IN_CHECK =
            ClassName.get("dagger.hilt.migration", "DisableInstallInCheck");

    public static final ClassName CONTINUATION = ClassName.get("kotlin.coroutines", "Continuation");

    public static final ClassName COMPLETABLE_FUTURE = ClassName.get(CompletableFuture.class);
    public static final ClassName COMPLETION_STAGE = ClassName.get(CompletionStage.class);
    public static final ClassName FUTURE = ClassName.get(Future.class);

    private RuntimeTypes() {}
}
