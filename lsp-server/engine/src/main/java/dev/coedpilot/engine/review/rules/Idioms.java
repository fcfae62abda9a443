package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Guesses for the well-known changes that reviewers call by name, rather than spell out. */
record Idioms(RuleInput input) {
    private static final String RECEIVER = "((?:[\\w$]++(?:\\([^()]*+\\))?\\.)*[\\w$]++(?:\\([^()]*+\\))?)";
    private static final String SIZE = "\\.(?:size|length)\\(\\)";
    private static final String OPERAND = "((?:[^,()\"]|\"[^\"]*+\"|\\((?:[^()]|\\([^()]*+\\))*+\\))++)";

    /** Where a comment says {@code words}, the code that fits {@code old} may become {@code next}. */
    private record Idiom(Guess.Rule rule, String words, Pattern old, String next) {
        Idiom(Guess.Rule rule, String words, String old, String next) {
            this(rule, words, Pattern.compile(old), next);
        }
    }

    private static final List<Idiom> IDIOMS = List.of(
            new Idiom(
                    Guess.Rule.UNQUALIFY,
                    "qualif|import|package|full|fqc?n",
                    "(?<![\\w.\"])(?:[a-z]\\w*+\\.){2,}+(?=[A-Z])",
                    ""),
            new Idiom(
                    Guess.Rule.UNQUALIFY,
                    "static.{0,20}import|import.{0,20}static|qualif",
                    "(?<![\\w.\"])(?:[A-Z]\\w*\\.)+(?!class\\b)(?=\\w)",
                    ""),
            new Idiom(
                    Guess.Rule.IDIOM, "diamond|type (?:arg|param)|generic|infer", "(new [\\w.]++)<[^()]+>\\(", "$1<>("),
            new Idiom(Guess.Rule.IDIOM, "isEmpty", RECEIVER + SIZE + " ?(?:> ?0|!= ?0|>= ?1)\\b", "!$1.isEmpty()"),
            new Idiom(
                    Guess.Rule.IDIOM,
                    "isEmpty",
                    "(?:" + SIZE + " ?(?:== ?0|< ?1)\\b|\\.equals\\(\"\"\\))",
                    ".isEmpty()"),
            new Idiom(Guess.Rule.IDIOM, "isEmpty", "\"\"\\.equals\\(" + RECEIVER + "\\)", "$1.isEmpty()"),
            new Idiom(Guess.Rule.IDIOM, "equals", RECEIVER + " == ([\\w$.\"]++(?:\\(\\))?)", "$1.equals($2)"),
            new Idiom(
                    Guess.Rule.IDIOM,
                    "enum|identity",
                    "(?<![!\\w.])" + RECEIVER + "\\.equals\\(" + OPERAND + "\\)",
                    "$1 == $2"),
            new Idiom(Guess.Rule.IDIOM, "valueOf", RECEIVER + " \\+ \"\"", "String.valueOf($1)"),
            new Idiom(Guess.Rule.IDIOM, "method ref|this::", "\\(\\) -> (?:this\\.)?(\\w++)\\(\\)", "this::$1"),
            new Idiom(Guess.Rule.IDIOM, "paren", "(?<![\\w>)] ?)\\(" + OPERAND + "\\)(?! ?[\\w(.])", "$1"),
            new Idiom(Guess.Rule.IDIOM, "initiali[sz]|assign|default", " = (?:null|0|false);", ";"),
            new Idiom(Guess.Rule.IDIOM, "interface", "(?<!new )\\b(?:Array|Linked|Hash|Tree)+(List|Map|Set)<", "$1<"),
            new Idiom(Guess.Rule.IDIOM, "throw|exception", " throws [\\w., ]*\\w", ""),
            new Idiom(Guess.Rule.IDIOM, "cast", "\\([A-Za-z][\\w.<>, ?\\[\\]]*+\\) ?(?=[\\w(])", ""),
            new Idiom(Guess.Rule.IDIOM, "comment|todo", "(?<=\\S)\\s+(?://|# ).*", ""),
            new Idiom(Guess.Rule.IDIOM, "semi.?colon", ";;", ";"),
            new Idiom(
                    Guess.Rule.IDIOM,
                    "assign|unused|never (?:used|read)",
                    "(?<=^\\s{0,40})(?:final )?[\\w.<>, ]+ \\w++ = (?=.*\\()",
                    ""),
            new Idiom(
                    Guess.Rule.IDIOM, "method ref|lambda", "\\(?(\\w++)\\)? -> ([\\w.]+)\\.(\\w++)\\(\\1\\)", "$2::$3"),
            new Idiom(Guess.Rule.IDIOM, "negat|invert|opposite|revers|missing", "(if ?\\( ?)(?=\\w)", "$1!"),
            new Idiom(Guess.Rule.IDIOM, "negat|invert|opposite|revers", "!(?=\\w)", ""),
            new Idiom(
                    Guess.Rule.SWAP,
                    "swap|order|revers|switch|other way|flip|expected",
                    "\\(" + OPERAND + ", " + OPERAND + "\\)",
                    "($2, $1)"),
            new Idiom(
                    Guess.Rule.SWAP,
                    "swap|order|revers|switch|other way|flip|first",
                    "(if \\(|return )([^&|]+) (&&|\\|\\|) ([^&|]+)(\\) \\{|;)",
                    "$1$4 $3 $2$5"),
            new Idiom(
                    Guess.Rule.SWAP,
                    "swap|order|revers|other way|flip|null|npe|left",
                    RECEIVER + "\\.(equals\\w*+)\\(" + OPERAND + "\\)",
                    "$3.$2($1)"));

    private static final Pattern ASSIGNMENT =
            Pattern.compile("\\s*+(?:[\\w.<>\\[\\], ?]+ )?([\\w$]++) :?= ([^=].*?);?\\s*");

    Stream<Guess> guesses() {
        return input.targets().stream()
                .flatMap(line -> Stream.concat(
                        IDIOMS.stream()
                                .filter(idiom -> input.says(idiom.words()))
                                .flatMap(idiom -> applied(idiom, line)),
                        input.has(Cue.INLINING) || input.has(Cue.NEEDLESS) || input.says("return")
                                ? Stream.of(line, line - 1).flatMap(first -> inlined(first).stream())
                                : Stream.empty()));
    }

    /** At all the places of the line, and at each alone. */
    private Stream<Guess> applied(Idiom idiom, int index) {
        String line = input.code().line(index);
        List<String> texts = new ArrayList<>(List.of(idiom.old().matcher(line).replaceAll(idiom.next())));
        Matcher place = idiom.old().matcher(line);
        for (int from = 0; from < line.length() && place.find(from); from = Math.max(place.end(), from + 1)) {
            StringBuilder one = new StringBuilder();
            texts.add(place.appendReplacement(one, idiom.next()).appendTail(one).toString());
        }
        return texts.stream().map(text -> Guess.ofLine(idiom.rule(), index, text));
    }

    /** A variable's value in place of its one use. */
    private Optional<Guess> inlined(int index) {
        Text code = input.code();
        Matcher assignment = ASSIGNMENT.matcher(index < 0 ? "" : code.line(index));
        if (!assignment.matches()) {
            return Optional.empty();
        }
        Line name = Line.of(assignment.group(1));
        List<Integer> uses = IntStream.range(index + 1, input.scope(index).end())
                .flatMap(line -> input.line(line).find(name).map(unused -> line))
                .boxed()
                .toList();
        if (uses.size() != 1) {
            return Optional.empty();
        }
        Line user = input.line(uses.get(0));
        int at = user.find(name).findFirst().orElseThrow();
        List<String> lines = new ArrayList<>(code.lines(new LineRange(index + 1, uses.get(0))));
        lines.add(user.replaced(at, at + 1, assignment.group(2)));
        return Optional.of(Guess.of(Guess.Rule.INLINE, new LineRange(index, uses.get(0) + 1), lines));
    }
}
