/** Starts a console for the setting {@code bobbin.console.port}. Not for users. */
@NullMarked
package dev.bobbin.console.settings;

import org.jspecify.annotations.NullMarked;
