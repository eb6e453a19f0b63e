/**
 * What {@code Bobbin.snapshot()} returns. Only Bobbin implements these interfaces, so they may gain methods.
 */
@NullMarked
package dev.bobbin.snapshot;

import org.jspecify.annotations.NullMarked;
