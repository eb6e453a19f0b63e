/** Context propagation for OpenTelemetry. */
@NullMarked
package dev.bobbin.opentelemetry;

import org.jspecify.annotations.NullMarked;
