/** Spring's own {@code @Async} in a Spring Boot application, with the starter and without. */
@NullMarked
package dev.bobbin.springbench;

import org.jspecify.annotations.NullMarked;
