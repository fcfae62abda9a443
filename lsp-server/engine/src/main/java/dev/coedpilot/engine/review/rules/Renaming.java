package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.workspace.FileName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** New code in place of some tokens of a line. A name may be meant wherever it stands in its function. */
record Renaming(RuleInput input, int index, int from, int to, String next) {
    private static final Set<String> SELF = Set.of("this", "self");

    /** The start of a line, up to a place inside the code of a template or an f-string. */
    private static final Pattern INTERPOLATING = Pattern.compile("(?:\\$|\\b[rR]?[fF][rR]?[\"'][^\"']*)\\{[^{}\"']*$");

    /** Empty for a variable's declaration that has uses, which would break the function. */
    Optional<Replacement> here() {
        Line line = input.line(index);
        return leavesUses() || line.isMemberNamedLikeItsVariable(from)
                ? Optional.empty()
                : Optional.of(new Replacement(new LineRange(index, index + 1), List.of(line.replaced(from, to, next))));
    }

    /** Whether the tokens declare a variable that later lines use. */
    boolean leavesUses() {
        Line line = input.line(index);
        return declaresVariable()
                && isNameForName()
                && IntStream.range(index + 1, input.scope(index).end())
                        .anyMatch(later ->
                                uses(input.line(later), line.at(from)).findAny().isPresent());
    }

    /** Empty unless both the old and the new code are names, and the new one can be declared there. */
    Optional<Replacement> inScope() {
        Line line = input.line(index);
        String name = line.at(from);
        if (!isNameForName()
                || line.isMemberNamedLikeItsVariable(from)
                || (declaresVariable()
                        && linesInScope()
                                .flatMapToInt(other -> uses(other, next))
                                .findAny()
                                .isPresent())
                || linesInScope().anyMatch(other -> uses(other, name).anyMatch(at -> isShorthand(other, at)))) {
            return Optional.empty();
        }
        return Optional.of(new Replacement(
                input.scope(index),
                linesInScope().map(other -> renamed(other, name)).toList()));
    }

    private boolean declaresVariable() {
        Line line = input.line(index);
        return line.declares(from) && !line.at(to).equals("(");
    }

    private boolean isNameForName() {
        String name = input.line(index).cut(from, to);
        return Line.isWord(name) && Line.isWord(next) && !Names.isKeyword(name);
    }

    private Stream<Line> linesInScope() {
        return input.code().lines(input.scope(index)).stream().map(Line::of);
    }

    private String renamed(Line line, String old) {
        StringBuilder result = new StringBuilder(line.text());
        uses(line, old).mapToObj(line.tokens()::get).forEach(token -> result.replace(token.start(), token.end(), next));
        return result.toString();
    }

    /** From right to left, the tokens of this name that can mean the same as the one that is renamed. */
    private IntStream uses(Line line, String name) {
        return IntStream.iterate(line.size() - 1, at -> at >= 0, at -> at - 1)
                .filter(at -> line.at(at).equals(name) && (line.isCode(at) || isInterpolated(line, at)))
                .filter(at -> line.at(at - 1).equals(".")
                        ? isMember() || (isField() && SELF.contains(line.at(at - 2)))
                        : !isMember() && !isLabel(line, at));
    }

    private boolean isMember() {
        return input.line(index).at(from - 1).equals(".");
    }

    private boolean isField() {
        return input.declaration(index)
                .filter(declaration -> input.code().line(declaration).contains("("))
                .isEmpty();
    }

    private static boolean isInterpolated(Line line, int at) {
        return INTERPOLATING
                .matcher(line.text().substring(0, line.tokens().get(at).start()))
                .find();
    }

    /** A keyword argument, or the key of a literal. */
    private boolean isLabel(Line line, int at) {
        boolean startsItem = line.at(at - 1).matches("[({,]")
                || (at == 0 && line.at(line.size() - 1).equals(","));
        return startsItem
                && line.isCode(at)
                && !Layout.isDeclaration(line.text())
                && ((isIn("py")
                                && line.at(at + 1).equals("=")
                                && line.openEnds(0, at).get(1) + (at == 0 ? 1 : 0) > 0)
                        || (isIn("go|[mc]?[jt]sx?") && line.at(at + 1).equals(":")));
    }

    /** In JavaScript's <code>{ id }</code> the name is a key too, which others rely on. */
    private boolean isShorthand(Line line, int at) {
        List<String> ahead = line.texts().subList(0, at);
        return isIn("[mc]?[jt]s")
                && line.isCode(at)
                && line.at(at - 1).matches("[{,]")
                && line.at(at + 1).matches("[},]")
                && ahead.lastIndexOf("{") > Math.max(ahead.lastIndexOf("("), ahead.lastIndexOf("["));
    }

    private boolean isIn(String extensions) {
        return FileName.of(input.request().path()).extension().matches(extensions);
    }
}
