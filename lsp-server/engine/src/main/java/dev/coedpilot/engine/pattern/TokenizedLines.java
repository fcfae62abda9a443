package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Some consecutive lines as tokens, with the little syntax that most languages share. */
record TokenizedLines(List<String> lines, int firstLine, List<Token> tokens) {
    private static final Set<String> DECLARING = Set.of("def", "func", "function", "fn", "fun");
    private static final Set<String> BEFORE_CALLS = Set.of(
            "return", "new", "await", "yield", "throw", "raise", "else", "in", "not", "and", "or", "if", "elif",
            "while", "assert", "with", "go", "defer", "range", "case", "typeof", "of", "from", "is", "default");

    private static final Set<String> NEVER_CALLED = Set.of(
            "if",
            "elif",
            "while",
            "for",
            "switch",
            "catch",
            "return",
            "and",
            "or",
            "not",
            "in",
            "yield",
            "await",
            "func",
            "function",
            "async",
            "import");

    /** Tokens {@code from} up to but not including {@code to}. */
    record Span(int from, int to) {
        int size() {
            return to - from;
        }

        boolean contains(Span other) {
            return from <= other.from && other.to <= to;
        }
    }

    /** A name with a list in parentheses: a call, or the declaration of a function. */
    record Call(int name, int open, int close, List<Span> arguments, boolean isDeclaration) {
        Span span() {
            return new Span(name, close + 1);
        }
    }

    static TokenizedLines of(List<String> lines) {
        return new TokenizedLines(lines, 0, Lexer.tokens(lines));
    }

    int size() {
        return tokens.size();
    }

    Token at(int index) {
        return tokens.get(index);
    }

    /** Empty outside the tokens. */
    String text(int index) {
        return index >= 0 && index < size() ? at(index).text() : "";
    }

    List<String> texts(Span span) {
        return tokens.subList(span.from(), span.to()).stream().map(Token::text).toList();
    }

    String line(int number) {
        return lines.get(number - firstLine);
    }

    /** The index of the first token that starts at or after a position. */
    int indexAt(int line, int column) {
        int index = 0;
        while (index < size()
                && (at(index).line() < line
                        || (at(index).line() == line && at(index).start() < column))) {
            index++;
        }
        return index;
    }

    Span spanOf(LineRange range) {
        return new Span(indexAt(range.start(), 0), indexAt(range.end(), 0));
    }

    /** The text of a span that is not empty, with its own spaces and line ends. */
    String source(Span span) {
        StringBuilder source = new StringBuilder(text(span.from()));
        for (int index = span.from() + 1; index < span.to(); index++) {
            source.append(spaceBefore(index)).append(text(index));
        }
        return source.toString();
    }

    String spaceBefore(int index) {
        if (index == 0) {
            return "";
        }
        Token previous = at(index - 1);
        Token token = at(index);
        return previous.line() == token.line()
                ? line(token.line()).substring(previous.end(), token.start())
                : "\n".repeat(token.line() - previous.line()) + indentationAt(index);
    }

    String indentationAt(int index) {
        return Layout.indentation(line(at(index).line()));
    }

    boolean isCode(int index, String code) {
        return index >= 0 && index < size() && at(index).isCode(code);
    }

    boolean isName(int index) {
        return index >= 0 && index < size() && at(index).isName();
    }

    /** 1 for a bracket that opens, -1 for one that closes, and 0 for anything else. */
    int nesting(int index) {
        if (index < 0 || index >= size() || at(index).zone() != Token.Zone.CODE) {
            return 0;
        }
        return switch (text(index)) {
            case "(", "[", "{" -> 1;
            case ")", "]", "}" -> -1;
            default -> 0;
        };
    }

    int nesting(Span span) {
        return IntStream.range(span.from(), span.to()).map(this::nesting).sum();
    }

    boolean hasComment(Span span) {
        return tokens.subList(span.from(), span.to()).stream().anyMatch(token -> token.zone() == Token.Zone.COMMENT);
    }

    boolean startsLine(int index) {
        return index == 0 || at(index - 1).line() < at(index).line();
    }

    /** The end of the list item that starts here: the next comma or closing bracket at its own level, or the size. */
    int itemEnd(int from) {
        int depth = 0;
        int typeDepth = 0;
        for (int index = from; index < size(); index++) {
            depth += nesting(index);
            if (isCode(index, "<") && spaceBefore(index).isEmpty() && isName(index - 1)) {
                typeDepth++;
            } else if (isCode(index, ">") && typeDepth > 0) {
                typeDepth--;
            }
            if (depth < 0 || (depth == 0 && typeDepth == 0 && isCode(index, ","))) {
                return index;
            }
        }
        return size();
    }

    boolean startsItem(int index) {
        return isCode(index - 1, "(") || isCode(index - 1, "[") || isCode(index - 1, ",");
    }

    /** Where an operand that starts here could end, shortest first: {@code a}, {@code a.b} and {@code a.b[0]}. */
    List<Integer> operandEnds(int from) {
        List<Integer> ends = new ArrayList<>();
        if (!isName(from) || isCode(from - 1, ".") || at(from).zone() != Token.Zone.CODE) {
            return ends;
        }
        int end = from + 1;
        while (end <= size()) {
            if (!isCode(end, "(")) {
                ends.add(end);
            }
            if (isCode(end, ".") && isName(end + 1)) {
                end += 2;
            } else if (isCode(end, "(") || isCode(end, "[")) {
                end = closer(end) + 1;
            } else {
                break;
            }
        }
        return ends;
    }

    /** The size if it does not close within these lines. */
    int closer(int opener) {
        int end = itemEnd(opener + 1);
        while (isCode(end, ",")) {
            end = itemEnd(end + 1);
        }
        return end;
    }

    /** Empty if no list follows the name, or if it does not close within these lines. */
    Optional<Call> callAt(int name) {
        int open = afterTypes(name + 1);
        if (!isName(name) || !isCode(open, "(") || NEVER_CALLED.contains(text(name))) {
            return Optional.empty();
        }
        List<Span> arguments = new ArrayList<>();
        int end = open;
        do {
            int from = end + 1;
            end = itemEnd(from);
            if (end > from) {
                arguments.add(new Span(from, end));
            }
        } while (isCode(end, ","));
        return isCode(end, ")")
                ? Optional.of(new Call(name, open, end, arguments, declares(name, end)))
                : Optional.empty();
    }

    /** Skips a list of types such as {@code <K, V>}, if one starts here. */
    private int afterTypes(int from) {
        if (!isCode(from, "<") || !spaceBefore(from).isEmpty()) {
            return from;
        }
        int depth = 1;
        int end = from + 1;
        for (; depth > 0 && end < size() && !isCode(end, "("); end++) {
            depth += isCode(end, "<") ? 1 : isCode(end, ">") ? -1 : 0;
        }
        return depth == 0 ? end : from;
    }

    /** Whether it is the declaration of a function rather than a call. */
    private boolean declares(int name, int close) {
        if (name == 0 || at(name - 1).line() != at(name).line()) {
            return isCode(close + 1, "{") || (isCode(close + 1, ":") && !isCode(name - 1, "?"));
        }
        boolean followsReceiver = isCode(name - 1, ")") && line(at(name).line()).startsWith("func ");
        boolean endsType = isName(name - 1)
                ? !BEFORE_CALLS.contains(text(name - 1))
                : (isCode(name - 1, ">") || isCode(name - 1, "]"))
                        && spaceBefore(name - 1).isEmpty()
                        && !spaceBefore(name).isEmpty();
        return DECLARING.contains(text(name - 1)) || followsReceiver || endsType;
    }

    /** The innermost named list that holds a span. */
    Optional<Call> callAround(Span span) {
        int depth = 0;
        for (int index = span.from() - 1; index > 0; index--) {
            depth += nesting(index);
            if (depth > 0) {
                // Beyond a brace lies the code that a function was passed to, which is not what changed.
                int open = index;
                return IntStream.iterate(
                                open - 1, name -> name >= 0 && at(name).line() == at(open).line(), name -> name - 1)
                        .filter(name -> isName(name) && afterTypes(name + 1) == open)
                        .boxed()
                        .findFirst()
                        .flatMap(this::callAt)
                        .filter(call -> call.close() >= span.to());
            }
        }
        return Optional.empty();
    }
}
