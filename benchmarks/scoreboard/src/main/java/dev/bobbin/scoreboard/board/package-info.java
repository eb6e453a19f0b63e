/** Which workloads meet which competitors, under which targets, and how one such trial is run. */
@NullMarked
package dev.bobbin.scoreboard.board;

import org.jspecify.annotations.NullMarked;
