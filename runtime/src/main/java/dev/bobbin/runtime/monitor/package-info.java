/** Alarms and self-sizing. The housekeeper thread samples each pool, so tasks pay nothing for either. */
@NullMarked
package dev.bobbin.runtime.monitor;

import org.jspecify.annotations.NullMarked;
