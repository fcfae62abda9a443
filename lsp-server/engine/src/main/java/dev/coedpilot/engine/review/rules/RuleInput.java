package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Subtokens;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A comment with all that the rules go by.
 *
 * @param prose without links and images
 * @param targets the lines that it may be about, likeliest first
 */
record RuleInput(ReviewRequest request, String prose, List<Mention> mentions, List<Integer> targets) {
    private static final int MAX_PROSE = 2000;
    private static final int MAX_TARGETS = 8;
    private static final int MAX_GUESSED_TARGETS = 3;
    private static final int MAX_LINE_CHARACTERS = 400;
    private static final int MAX_SCOPE_LINES = 200;

    private static final Pattern LINK =
            Pattern.compile("!\\[[^]\n]*+]\\([^)\n]*+\\)|(?<=])\\(http[^)\n]*+\\)|https?://\\S++");
    private static final Pattern QUESTIONS = Pattern.compile(
            "(?i)(?:@\\S++\\s++)*+(?:(?:what|why|how|where|when|which|who|is|are|does|do|did|was|will|have|has)\\b"
                    + "(?:[^.!?]|\\.(?=\\w))*+\\?++\\s*+)++");
    private static final Pattern HIDDEN_REQUEST = Pattern.compile(
            "(?i)\\b(?:not|about|better|meant?|sense|possible|considered|need\\w*|necess\\w+|typo)\\b|n.t\\b");

    static RuleInput of(ReviewRequest request) {
        String whole = request.comment().prose();
        String prose = LINK.matcher(whole.substring(0, Math.min(whole.length(), MAX_PROSE)))
                .replaceAll("")
                .strip();
        List<Mention> mentions = Mentions.in(prose, request.comment().blocks());
        Text code = request.code();
        return new RuleInput(
                request,
                prose,
                mentions,
                request.lines()
                        .map(lines ->
                                IntStream.range(lines.start(), lines.end()).boxed())
                        .orElseGet(() -> echoing(mentions, code))
                        .filter(line ->
                                !code.line(line).isBlank() && code.line(line).length() <= MAX_LINE_CHARACTERS)
                        .limit(MAX_TARGETS)
                        .toList());
    }

    private static Stream<Integer> echoing(List<Mention> mentions, Text code) {
        double[] echoes =
                code.lines().stream().mapToDouble(line -> echo(mentions, line)).toArray();
        return IntStream.range(0, code.size())
                .filter(line -> echoes[line] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(line -> -echoes[line]))
                .limit(MAX_GUESSED_TARGETS);
    }

    /** How much of what the comment names is in a line. */
    static double echo(List<Mention> mentions, String line) {
        Set<String> pieces = Set.copyOf(Subtokens.of(line).all());
        return mentions.stream()
                .mapToDouble(mention -> (mention.form() == Mention.Form.WORD ? 0.3 : 1)
                        * (new Subtokens(Subtokens.of(mention.text()).all().stream()
                                                .filter(pieces::contains)
                                                .distinct()
                                                .toList())
                                        .weight()
                                + (mention.isUnwanted() && line.contains(mention.text()) ? 2 : 0)))
                .sum();
    }

    Text code() {
        return request.code();
    }

    Line line(int index) {
        return Line.of(code().line(index));
    }

    boolean has(Cue cue) {
        return cue.isIn(prose);
    }

    boolean says(String words) {
        return Pattern.compile("\\b(?:" + words + ")", Pattern.CASE_INSENSITIVE)
                .matcher(prose)
                .find();
    }

    /** Whether it asks for an answer, rather than for a change in the form of a question. */
    boolean isOnlyQuestion() {
        return request.comment().blocks().isEmpty()
                && QUESTIONS.matcher(prose).matches()
                && !HIDDEN_REQUEST.matcher(prose).find()
                && Stream.of(Cue.REMOVAL, Cue.NEEDLESS, Cue.REPLACEMENT).noneMatch(this::has);
    }

    /** The line that opens the function around a line, which may be that line. */
    Optional<Integer> declaration(int line) {
        boolean isBraceBelow =
                line + 1 < code().size() && code().line(line + 1).strip().equals("{");
        if (Layout.isDeclaration(code().line(line) + (isBraceBelow ? " {" : ""))) {
            return Optional.of(line);
        }
        return Layout.openers(code(), line, Layout.depth(code().line(line)))
                .map(opener -> code().line(opener).strip().equals("{") ? Math.max(opener - 1, 0) : opener)
                .filter(opener -> Layout.isDeclaration(code().line(opener) + " {"))
                .findFirst();
    }

    /** The lines in which a name of this line is taken to mean the same. */
    LineRange scope(int line) {
        LineRange scope = declaration(line)
                .map(declaration -> {
                    boolean isBraceBelow = declaration + 1 < code().size()
                            && code().line(declaration + 1).strip().equals("{");
                    return new LineRange(
                            declaration,
                            Layout.block(code(), isBraceBelow ? declaration + 1 : declaration)
                                    .end());
                })
                .filter(block -> block.contains(line))
                .orElse(new LineRange(0, code().size()));
        return scope.size() <= MAX_SCOPE_LINES ? scope : new LineRange(line, line + 1);
    }

    LineRange statement(int line) {
        return Layout.statements(code(), new LineRange(line, line + 1));
    }
}
