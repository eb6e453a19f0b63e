/** A web service that scales uploaded images and stores them. Start at {@link dev.bobbin.thumbnails.Thumbnails}. */
@NullMarked
package dev.bobbin.thumbnails;

import org.jspecify.annotations.NullMarked;
