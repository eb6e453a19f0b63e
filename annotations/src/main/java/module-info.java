/** The annotations that make methods asynchronous, and the values that they take. */
module dev.bobbin.annotations {
    requires static org.jspecify;

    exports dev.bobbin;
}
