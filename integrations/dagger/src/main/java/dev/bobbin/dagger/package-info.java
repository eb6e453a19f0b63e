/** Dagger bindings for Bobbin and its pools. Start with {@link dev.bobbin.dagger.BobbinModule}. */
@NullMarked
package dev.bobbin.dagger;

import org.jspecify.annotations.NullMarked;
