package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.workspace.BadInputException;
import java.util.concurrent.CancellationException;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Error responses: a code and one line, never a stack trace. */
final class Errors {
    private Errors() {}

    static ResponseErrorException of(ResponseErrorCode code, String message) {
        return new ResponseErrorException(new ResponseError(code, message, null));
    }

    static ResponseErrorException invalidParams(String message) {
        return of(ResponseErrorCode.InvalidParams, message);
    }

    static ResponseErrorException notRead(String uri) {
        return invalidParams("ignored, excluded, generated, too large or secret: " + uri);
    }

    static ResponseErrorException changed(String uri) {
        return of(ResponseErrorCode.ContentModified, "the file has changed since the request: " + uri);
    }

    static ResponseErrorException from(Throwable error) {
        if (error instanceof ResponseErrorException response) {
            return response;
        } else if (error.getCause() instanceof ResponseErrorException response) {
            return response;
        } else if (error instanceof UnsupportedOperationException) {
            // LSP4J's default for every request that the server does not implement.
            return of(ResponseErrorCode.MethodNotFound, "the server does not offer this request");
        } else if (error instanceof CancellationException) {
            return of(ResponseErrorCode.RequestCancelled, "the request was cancelled");
        } else if (error instanceof BadInputException) {
            return of(ResponseErrorCode.RequestFailed, String.valueOf(error.getMessage()));
        }
        return of(ResponseErrorCode.InternalError, error.toString());
    }
}
