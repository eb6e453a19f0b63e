/** The classic thread-pool experiments, run on Bobbin with shortened times. */
@NullMarked
package dev.bobbin.tour;

import org.jspecify.annotations.NullMarked;
