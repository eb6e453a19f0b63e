/** Reads a folder's files on one pool, and hashes and compresses them on another. */
@NullMarked
package dev.bobbin.quickstart;

import org.jspecify.annotations.NullMarked;
