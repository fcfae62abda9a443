package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.List;
import java.util.Optional;

/** New code in place of some tokens of a line. A name may be meant wherever it stands in its function. */
record Renaming(Reading reading, int index, int from, int to, String next) {
    /** Empty for a variable's declaration that has uses, which would break the function. */
    Optional<Replacement> here() {
        Line line = reading.line(index);
        Text code = reading.code();
        Replacement here = new Replacement(new LineRange(index, index + 1), List.of(line.replaced(from, to, next)));
        boolean isPartial = line.declares(from)
                && !line.at(to).equals("(")
                && inScope()
                        .filter(all -> !code.replace(all.range(), all.lines())
                                .equals(code.replace(here.range(), here.lines())))
                        .isPresent();
        return isPartial ? Optional.empty() : Optional.of(here);
    }

    /** Empty unless both the old and the new code are names. */
    Optional<Replacement> inScope() {
        Line line = reading.line(index);
        String name = line.cut(from, to);
        if (!Line.isWord(name) || !Line.isWord(next) || Names.isKeyword(name)) {
            return Optional.empty();
        }
        LineRange scope = reading.scope(index);
        boolean isMember = line.at(from - 1).equals(".");
        return Optional.of(new Replacement(
                scope,
                reading.code().lines(scope).stream()
                        .map(text -> renamed(Line.of(text), name, isMember))
                        .toList()));
    }

    private String renamed(Line line, String old, boolean isMember) {
        StringBuilder result = new StringBuilder(line.text());
        for (int at = line.size() - 1; at >= 0; at--) {
            Token token = line.tokens().get(at);
            if (token.isCode(old) && line.at(at - 1).equals(".") == isMember) {
                result.replace(token.start(), token.end(), next);
            }
        }
        return result.toString();
    }
}
