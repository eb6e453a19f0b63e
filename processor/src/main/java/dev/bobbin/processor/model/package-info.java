/** What is to be generated, as records. They refer to elements, so none outlives its round. */
@NullMarked
package dev.bobbin.processor.model;

import org.jspecify.annotations.NullMarked;
