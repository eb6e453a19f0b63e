/** The timer that the pools of one Bobbin share. */
@NullMarked
package dev.bobbin.runtime.timer;

import org.jspecify.annotations.NullMarked;
