package dev.bobbin.thumbnails;

/** The client's mistake. Its message is the answer. */
final class BadRequest extends Exception {
    private static final long serialVersionUID = 1;

    final int status;

    BadRequest(int status, String message) {
        super(message);
        this.status = status;
    }
}
