package dev.coedpilot.server.session.documents;

/** A request names a file that the session does not have, or may not read. */
public final class UnknownDocumentException extends RuntimeException {
    public UnknownDocumentException(String message) {
        super(message);
    }

    public static UnknownDocumentException keptOut(String uri) {
        return new UnknownDocumentException("ignored, excluded, generated, too large or secret: " + uri);
    }
}
