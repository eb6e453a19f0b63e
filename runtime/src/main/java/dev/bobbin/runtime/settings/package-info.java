/**
 * Turns settings, as text, into pool specs. {@code Settings} is the way in; a {@code Key} finds the pool and the {@code
 * Setting} that an entry means, {@code Values} reads its text, and {@code PoolChanges} settles what one pool is given.
 */
@NullMarked
package dev.bobbin.runtime.settings;

import org.jspecify.annotations.NullMarked;
