/**
 * The contracts: what a pool is, how it is specified, and the hooks that it calls.
 *
 * <p>{@code PoolStats}, {@code TaskEvent}, {@code Alarm} and {@code Failure} are immutable values that may gain fields.
 * That breaks no program: they are not records, so no pattern takes them apart, and their constructors stay.
 */
@NullMarked
package dev.bobbin.pool;

import org.jspecify.annotations.NullMarked;
