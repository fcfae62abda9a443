package dev.coedpilot.server.lsp.convert;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.session.documents.DocumentChangedException;
import dev.coedpilot.server.session.documents.UnknownDocumentException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Error responses: a code and one line, never a stack trace. */
public final class Errors {
    private Errors() {}

    public static ResponseErrorException of(ResponseErrorCode code, String message) {
        return new ResponseErrorException(new ResponseError(code, message, null));
    }

    public static ResponseErrorException invalidParams(String message) {
        return of(ResponseErrorCode.InvalidParams, message);
    }

    public static ResponseErrorException from(Throwable error) {
        if (error instanceof CompletionException && error.getCause() != null) {
            return from(error.getCause());
        } else if (error instanceof ResponseErrorException response) {
            return response;
        } else if (error instanceof UnknownDocumentException) {
            return invalidParams(String.valueOf(error.getMessage()));
        } else if (error instanceof DocumentChangedException) {
            return of(ResponseErrorCode.ContentModified, String.valueOf(error.getMessage()));
        } else if (error instanceof CancellationException) {
            return of(ResponseErrorCode.RequestCancelled, "the request was cancelled");
        } else if (error instanceof BadInputException) {
            return of(ResponseErrorCode.RequestFailed, String.valueOf(error.getMessage()));
        }
        return of(ResponseErrorCode.InternalError, error.toString());
    }
}
