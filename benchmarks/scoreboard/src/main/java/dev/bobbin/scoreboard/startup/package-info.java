/** The smallest whole programs that make one asynchronous call, one for each competitor. */
@NullMarked
package dev.bobbin.scoreboard.startup;

import org.jspecify.annotations.NullMarked;
