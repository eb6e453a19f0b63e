/** The state of one pool, and what its Bobbin's pools share. Nothing here knows how a task gets in. */
@NullMarked
package dev.bobbin.runtime.core;

import org.jspecify.annotations.NullMarked;
