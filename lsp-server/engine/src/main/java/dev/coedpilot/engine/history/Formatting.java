package dev.coedpilot.engine.history;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a formatter's work from an edit. */
final class Formatting {
    /** Formatters add and drop these: quotes, brackets around something, semicolons and continued lines. */
    private static final String MOVABLE = "'\"`\\(){};";

    /** They come and go as a comment is wrapped. */
    private static final Set<String> COMMENT_MARKS = Set.of("//", "#", "*");

    private static final Set<String> WORD_OPERATORS = Set.of("and", "or", "not", "AND", "OR", "NOT");

    private static final Pattern TRAILING_COMMA = Pattern.compile(",(?=\\s*\\n\\s*[)\\]}]|\\s*\\z)");

    private final Sources sources;

    Formatting(Sources sources) {
        this.sources = sources;
    }

    /** One line is never enough, since typing a bracket or a comma looks just like this. */
    boolean isRun(FileChange change, Diff step) {
        return step.hunks().stream()
                                .mapToInt(hunk -> Math.max(hunk.before().size(), 1))
                                .sum()
                        > 1
                && isAllThatDiffers(change.path(), change.before(), change.after());
    }

    boolean isAllThatDiffers(String path, Text before, Text after) {
        return isAllThatDiffers(path, before, new LineRange(0, before.size()), after.lines());
    }

    /**
     * Whether new lines have the same words and operators as a range, in the same order but for that of the imports, and
     * grouped alike. Only the grouping takes a parse, and only if brackets came, went or moved.
     */
    boolean isAllThatDiffers(String path, Text text, LineRange range, List<String> lines) {
        return isAllThatDiffers(
                text.lines(range), lines, () -> areGroupedAlike(path, text, text.replace(range, lines)));
    }

    /** The same without a parse. */
    static boolean looksLikeAllThatDiffers(List<String> before, List<String> after) {
        return isAllThatDiffers(before, after, Optional::empty);
    }

    private static boolean isAllThatDiffers(
            List<String> before, List<String> after, Supplier<Optional<Boolean>> areGroupedAlike) {
        if (letterSum(before) != letterSum(after)) {
            return false;
        }
        List<String> one = tokens(before);
        List<String> other = tokens(after);
        return openBrackets(one) == openBrackets(other)
                && without(MOVABLE, one).equals(without(MOVABLE, other))
                && (without("'\"`\\;", one).equals(without("'\"`\\;", other))
                        || areGroupedAlike.get().orElseGet(() -> operands(one).equals(operands(other))));
    }

    /** It tells most edits from formatting, without the cost of tokens. */
    private static long letterSum(List<String> lines) {
        return lines.stream()
                .mapToLong(
                        line -> line.chars().filter(Character::isLetterOrDigit).sum())
                .sum();
    }

    /**
     * The brackets that may decide which operator comes first, as they hold one and stand next to another. They are
     * counted in the tokens that no formatter touches.
     */
    private static Set<Span> operands(List<String> tokens) {
        record Open(int start, int operatorsBefore, boolean followsOperator) {}
        Deque<Open> open = new ArrayDeque<>();
        Set<Span> operands = new HashSet<>();
        int counted = 0;
        int operators = 0;
        for (int index = 0; index < tokens.size(); index++) {
            String token = tokens.get(index);
            if (token.equals("(")) {
                open.push(new Open(counted, operators, isOperator(tokens, index - 1)));
            } else if (token.equals(")") && !open.isEmpty()) {
                Open pair = open.pop();
                boolean isOperand = pair.followsOperator()
                        || isOperator(tokens, index + 1)
                        || (index + 1 < tokens.size() && isOneOf(".[", tokens.get(index + 1)));
                if (isOperand && operators > pair.operatorsBefore()) {
                    operands.add(new Span(pair.start(), counted));
                }
            } else if (!isOneOf(MOVABLE, token)) {
                counted++;
                operators += isOperator(tokens, index) ? 1 : 0;
            }
        }
        return operands;
    }

    /** Assignments and arrows come last whatever the brackets, and are none. Each sign is a token here. */
    private static boolean isOperator(List<String> tokens, int index) {
        if (index < 0 || index >= tokens.size()) {
            return false;
        }
        String token = tokens.get(index);
        String previous = index > 0 ? tokens.get(index - 1) : "";
        String next = index + 1 < tokens.size() ? tokens.get(index + 1) : "";
        return switch (token) {
            case "=" -> isOneOf("=!<>", previous) || next.equals("=");
            case ">" -> !isOneOf("=-", previous);
            default -> isOneOf("+-*/%&|^!~<?", token) || WORD_OPERATORS.contains(token);
        };
    }

    /** Those of the imports come first, in alphabetical order. */
    private static List<String> tokens(List<String> lines) {
        return Stream.concat(
                        tokens(lines.stream().filter(Layout::isImport))
                                .filter(token -> !token.equals(","))
                                .sorted(),
                        tokens(lines.stream().filter(line -> !Layout.isImport(line))))
                .toList();
    }

    /** A comment's tokens each carry a mark instead of the line's own. An empty list is a call, and so one token. */
    private static Stream<String> tokens(Stream<String> lines) {
        String all =
                TRAILING_COMMA.matcher(lines.collect(Collectors.joining("\n"))).replaceAll("");
        return all.lines().flatMap(line -> {
            List<Token> tokens = Lexer.tokens(line, 0);
            boolean isComment = !tokens.isEmpty()
                    && tokens.get(0).zone() == Token.Zone.COMMENT
                    && COMMENT_MARKS.contains(tokens.get(0).text());
            return tokens.stream()
                    .skip(isComment ? 1 : 0)
                    .flatMap(token -> token.kind() != Token.Kind.SIGN
                            ? Stream.of(token.text())
                            : line.startsWith("()", token.start())
                                    ? Stream.of("(", "()")
                                    : token.text().codePoints().mapToObj(Character::toString))
                    .map(token -> isComment && !isOneOf(MOVABLE, token) ? "# " + token : token);
        });
    }

    private static List<String> without(String signs, List<String> tokens) {
        return tokens.stream().filter(token -> !isOneOf(signs, token)).toList();
    }

    private static boolean isOneOf(String signs, String token) {
        return token.length() == 1 && signs.contains(token);
    }

    private static int openBrackets(List<String> tokens) {
        return tokens.stream()
                .mapToInt(token -> isOneOf("({", token) ? 1 : isOneOf(")}", token) ? -1 : 0)
                .sum();
    }

    /** Empty without two sound trees. */
    private Optional<Boolean> areGroupedAlike(String path, Text one, Text other) {
        return sources.parseSound(path, one)
                .flatMap(first -> sources.parseSound(path, other)
                        .map(second -> groups(first).equals(groups(second))));
    }

    /**
     * The runs of code that the tree's nodes hold together, counted in the characters that no formatter touches. Spare
     * brackets hold what another node does, and so add none.
     */
    private static Set<Span> groups(SourceFile file) {
        BitSet skipped = new BitSet();
        List<Node> nodes = file.root().subtree(node -> !node.isString());
        Stream.concat(file.imports().stream(), nodes.stream().filter(Node::isComment))
                .forEach(node -> skipped.set(node.start(), node.end()));
        String content = file.content();
        int[] counted = new int[content.length() + 1];
        for (int index = 0; index < content.length(); index++) {
            char character = content.charAt(index);
            boolean isKept = !skipped.get(index)
                    && !Character.isWhitespace(character)
                    && character != ','
                    && MOVABLE.indexOf(character) < 0;
            counted[index + 1] = counted[index] + (isKept ? 1 : 0);
        }
        Map<Boolean, Set<Span>> byBeingToken = nodes.stream()
                .filter(node -> counted[node.start()] < counted[node.end()])
                .collect(Collectors.partitioningBy(
                        node -> node.children().isEmpty() || node.isString(),
                        Collectors.mapping(
                                node -> new Span(counted[node.start()], counted[node.end()]), Collectors.toSet())));
        Set<Span> groups = new HashSet<>(byBeingToken.get(false));
        groups.removeAll(byBeingToken.get(true));
        return groups;
    }
}
