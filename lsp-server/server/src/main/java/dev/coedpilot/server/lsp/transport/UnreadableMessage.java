package dev.coedpilot.server.lsp.transport;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;

/** A message that could not be parsed. Its keys can still be found in its text, as quotes inside strings are escaped. */
record UnreadableMessage(String text, ResponseErrorCode code, String cause) {
    private static final Pattern SYNC = Pattern.compile("\"method\"\\s*:\\s*\"textDocument\\\\?/did(Open|Change)\"");
    private static final Pattern DOCUMENT = Pattern.compile("\"uri\"\\s*:\\s*\"([^\"]*)\"");
    private static final Pattern ID = Pattern.compile("\"id\"\\s*:\\s*(?:(\\d{1,9})\\b|\"([^\"\\\\]*)\")");

    /** The document whose text it carried. */
    Optional<String> changedUri() {
        return first(SYNC)
                .flatMap(method -> first(DOCUMENT))
                .map(uri -> uri.group(1).replace("\\/", "/"));
    }

    /** The answer that the client is waiting for, if it was a request. */
    Optional<ResponseMessage> refusal() {
        return first(ID).filter(id -> text.contains("\"method\"")).map(id -> {
            ResponseMessage response = new ResponseMessage();
            response.setRawId(
                    id.group(1) == null ? Either.forLeft(id.group(2)) : Either.forRight(Integer.valueOf(id.group(1))));
            response.setError(new ResponseError(code, cause, null));
            return response;
        });
    }

    private Optional<MatchResult> first(Pattern pattern) {
        return pattern.matcher(text).results().findFirst();
    }
}
