/** Bobbin and its peers, each set up as a competent user would, behind one interface. */
@NullMarked
package dev.bobbin.scoreboard.competitor;

import org.jspecify.annotations.NullMarked;
