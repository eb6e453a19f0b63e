/** JMX and Flight Recorder. No class here is loaded unless the builder asks for it. */
@NullMarked
package dev.bobbin.runtime.management;

import org.jspecify.annotations.NullMarked;
