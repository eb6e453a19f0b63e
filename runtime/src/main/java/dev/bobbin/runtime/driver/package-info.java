/** The seam by which the test kit replaces threads and time. */
@NullMarked
package dev.bobbin.runtime.driver;

import org.jspecify.annotations.NullMarked;
