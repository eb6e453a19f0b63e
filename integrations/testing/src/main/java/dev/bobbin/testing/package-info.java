/** A Bobbin for unit tests: {@link dev.bobbin.testing.TestBobbin}, and a JUnit extension that supplies one. */
@NullMarked
package dev.bobbin.testing;

import org.jspecify.annotations.NullMarked;
