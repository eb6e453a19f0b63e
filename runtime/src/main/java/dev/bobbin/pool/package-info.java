/** The contracts: what a pool is, how it is specified, and the hooks that it calls. */
@NullMarked
package dev.bobbin.pool;

import org.jspecify.annotations.NullMarked;
