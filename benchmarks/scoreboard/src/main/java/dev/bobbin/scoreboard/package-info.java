/** The command that runs the scoreboard and publishes it. */
@NullMarked
package dev.bobbin.scoreboard;

import org.jspecify.annotations.NullMarked;
