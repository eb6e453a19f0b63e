/**
 * Retry, limits, circuit breakers and batching, built on the start conditions and the interceptor of a call.
 *
 * <p>A call is one task for all its attempts, so it keeps its permit, its key and its context, and its pool counts it
 * once. Before each attempt it passes its key, the {@link Retrier}'s back-off, the {@link Breaker} and the {@link
 * Limiter}, in that order; {@link Guards} puts them together. A {@link Batcher} keeps its calls waiting, and sends a
 * task of its own down the same path.
 *
 * <p>Conditions are asked on any thread, the timer's included, so they run no user code. A key is looked up once, on its
 * caller's thread, and listeners hear only from threads that make calls or end attempts. No listener and no other call's
 * condition runs under a lock. The timer's lock may be taken under any of this package's, but never the reverse.
 */
@NullMarked
package dev.bobbin.runtime.resilience;

import org.jspecify.annotations.NullMarked;
