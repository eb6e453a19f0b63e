/** A Spring Boot application that uses Spring's {@code @Async} and Bobbin's side by side, with no {@code @Bean}. */
@NullMarked
package dev.bobbin.signup;

import org.jspecify.annotations.NullMarked;
