package dev.coedpilot.engine.history;

import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Place;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The lines on which a changed declaration's name surely stands for something else.
 *
 * @param isLocal whether it is a local's or a parameter's, whose namesakes people do go on to change alike
 */
public record Namesakes(String name, Set<FileLine> lines, boolean isLocal) {
    /** Whether a guess rests on no more than the name. */
    boolean explain(Place place, Edit cause) {
        return IntStream.range(place.range().start(), place.range().end())
                        .anyMatch(line -> lines.contains(new FileLine(place.path(), line)))
                && Lexer.tokens(cause.change().before()).stream().anyMatch(token -> token.isCode(name));
    }
}
