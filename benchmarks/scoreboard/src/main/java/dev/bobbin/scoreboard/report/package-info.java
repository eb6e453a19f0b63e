/** From figures to ratios, tables and the chart. */
@NullMarked
package dev.bobbin.scoreboard.report;

import org.jspecify.annotations.NullMarked;
