package dev.coedpilot.server.session.documents;

/** The lines that a request is about have changed since it was made. */
public final class DocumentChangedException extends RuntimeException {
    public DocumentChangedException(String uri) {
        super("the file has changed since the request: " + uri);
    }
}
