/** Delayed and periodic work: what a pool has accepted that is not yet due. */
@NullMarked
package dev.bobbin.runtime.schedule;

import org.jspecify.annotations.NullMarked;
