/**
 * Bobbin's starter for Spring Boot 3.5 and 4. It is compiled against the older, and names no class that moved since.
 *
 * <p>{@link dev.bobbin.spring.BobbinAutoConfiguration} lists the parts. Only the executor and the scheduler are for use
 * in code, by an application that hands one of Bobbin's pools to something of Spring's.
 */
@NullMarked
package dev.bobbin.spring;

import org.jspecify.annotations.NullMarked;
