/** A pool, from admission to termination, and the services that the pools of one Bobbin share. */
@NullMarked
package dev.bobbin.runtime.engine;

import org.jspecify.annotations.NullMarked;
