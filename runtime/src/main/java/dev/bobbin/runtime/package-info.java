/** {@link dev.bobbin.runtime.Bobbin}, which owns the pools, and helpers for the futures that they return. */
@NullMarked
package dev.bobbin.runtime;

import org.jspecify.annotations.NullMarked;
