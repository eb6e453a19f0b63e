/** A web page that shows a running Bobbin. Start at {@link dev.bobbin.console.BobbinConsole}. */
@NullMarked
package dev.bobbin.console;

import org.jspecify.annotations.NullMarked;
