/**
 * All that the runtime and {@code bobbin-durable} know of each other. The runtime describes each durable method and runs
 * single attempts; the {@link dev.bobbin.runtime.durable.DurableStore} keeps the calls and decides when an attempt is due.
 */
@NullMarked
package dev.bobbin.runtime.durable;

import org.jspecify.annotations.NullMarked;
