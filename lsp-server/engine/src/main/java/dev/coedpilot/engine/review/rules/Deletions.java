package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.review.Brackets;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses that take out lines, or a part of one. */
record Deletions(RuleInput input) {
    private static final Set<String> CONNECTIVES = Set.of("&&", "||", "and", "or");
    private static final Set<String> OPERAND_EDGES =
            Set.of("=", "return", "if", "while", "?", ":", ";", ",", "->", "=>");
    private static final Pattern WRAPPER = Pattern.compile("\\s*+(?:if|try|synchronized|with|else)\\b.*[{:]\\s*");

    Stream<Guess> guesses() {
        Stream<Guess> commented = input.request().lines().filter(lines -> lines.size() > 1).stream()
                .flatMap(lines -> Stream.of(lines, Layout.statements(input.code(), lines)))
                .flatMap(this::whole);
        boolean isOneLine =
                input.request().lines().filter(lines -> lines.size() > 1).isEmpty();
        return Stream.concat(
                commented,
                input.targets().stream()
                        .flatMap(line -> Stream.concat(isOneLine ? lines(line) : Stream.empty(), parts(line))));
    }

    private Stream<Guess> lines(int line) {
        Text code = input.code();
        LineRange statement = input.statement(line);
        List<LineRange> ranges = new ArrayList<>(List.of(new LineRange(line, line + 1), statement));
        int start = statement.start();
        while (start > 0 && isComment(start - 1)) {
            start--;
        }
        ranges.add(new LineRange(start, statement.end()));
        // A comment on a block is often put on its closing bracket, or on all that is in it.
        boolean closes = code.line(line).strip().equals("}");
        Layout.openers(code, line, Layout.depth(code.line(line)) + (closes ? 1 : 0))
                .limit(1)
                .filter(opener -> !Layout.isDeclaration(code.line(opener)))
                .map(opener -> Layout.block(code, opener))
                .filter(block -> closes || block.size() <= statement.size() + 2)
                .forEach(ranges::add);
        return Stream.concat(ranges.stream().flatMap(this::whole), unwrapped(line).stream());
    }

    private boolean isComment(int line) {
        List<Token> tokens = input.line(line).tokens();
        return !tokens.isEmpty() && tokens.get(0).zone() == Token.Zone.COMMENT;
    }

    private Stream<Guess> whole(LineRange range) {
        return Stream.of(Guess.of(Guess.Rule.DELETE_LINES, range, List.of()));
    }

    private Optional<Guess> unwrapped(int line) {
        Text code = input.code();
        LineRange block = Layout.block(code, line);
        int end = block.end() - (code.line(block.end() - 1).strip().equals("}") ? 1 : 0);
        if (!WRAPPER.matcher(code.line(line)).matches() || end <= line + 1) {
            return Optional.empty();
        }
        List<String> body = code.lines(new LineRange(line + 1, end));
        String inner = Layout.indentation(body.get(0));
        return Optional.of(body)
                .filter(lines -> lines.stream().allMatch(own -> own.isBlank() || own.startsWith(inner)))
                .map(lines -> Guess.of(
                        Guess.Rule.UNWRAP_BLOCK,
                        block,
                        Layout.reindented(lines, inner, Layout.indentation(code.line(line)))));
    }

    private Stream<Guess> parts(int index) {
        Line line = input.line(index);
        List<Guess> guesses = new ArrayList<>();
        for (Mention mention : input.mentions()) {
            Line named = Line.of(mention.text());
            if (mention.form() == Mention.Form.WORD
                    && !mention.isUnwanted()
                    && !named.at(0).equals("null")) {
                continue;
            }
            line.find(named).limit(2).forEach(from -> {
                int to = from + named.size();
                around(line, from, to)
                        .forEach(text -> guesses.add(Guess.ofLine(Guess.Rule.DELETE_PART, index, text)
                                .from(mention, 0)));
                Stream.of(operand(line, from, to, CONNECTIVES), operand(line, from, to, Set.of(",")))
                        .flatMap(Optional::stream)
                        .forEach(text -> guesses.add(Guess.ofLine(Guess.Rule.DELETE_OPERAND, index, text)
                                .from(mention, 0)));
            });
        }
        return guesses.stream();
    }

    /** The line without some tokens, and without the signs that tied them in. */
    private static Stream<String> around(Line line, int from, int to) {
        int end = line.at(to).equals("(") ? line.afterClosing(to) : to;
        List<String> texts = new ArrayList<>();
        if (end < 0) {
            return Stream.empty();
        }
        if (line.at(from - 1).equals(".")) {
            texts.add(line.without(from - 1, end));
        } else if (line.at(end).equals(".")) {
            texts.add(line.without(from, end + 1));
        } else if (end == to && (!line.isCode(from) || line.isName(to) || !line.isName(from) || to - from > 1)) {
            texts.add(line.without(from, to));
        }
        if (end > to + 2) {
            int start = from;
            while (line.at(start - 1).equals(".") && line.isName(start - 2)) {
                start -= 2;
            }
            texts.add(
                    line.replaced(start - (line.at(start - 1).equals("new") ? 1 : 0), end, line.cut(to + 1, end - 1)));
        }
        return texts.stream();
    }

    /** The line without the argument or the condition that holds some tokens. */
    private static Optional<String> operand(Line line, int from, int to, Set<String> separators) {
        int start = edge(line, from - 1, -1, separators) + 1;
        int end = edge(line, to, 1, separators);
        if (separators.contains(line.at(end))) {
            return Optional.of(line.without(start, end + 1));
        }
        if (separators.contains(line.at(start - 1))) {
            return Optional.of(line.without(start - 1, end));
        }
        boolean isInCall = line.at(start - 1).equals("(") && line.at(end).equals(")") && line.isName(start - 2);
        if (!isInCall || OPERAND_EDGES.contains(line.at(start - 2))) {
            return Optional.empty();
        }
        return separators.contains(",")
                ? Optional.of(line.without(start, end))
                : operand(line, start - 2, end + 1, separators);
    }

    /** The first token in one direction that is no part of the operand. */
    private static int edge(Line line, int first, int direction, Set<String> separators) {
        int depth = 0;
        int index = first;
        for (; index >= 0 && index < line.size(); index += direction) {
            depth += direction * Brackets.step(line.tokens().get(index));
            boolean ends = line.isCode(index)
                    && (separators.contains(line.at(index)) || OPERAND_EDGES.contains(line.at(index)));
            if (depth < 0
                    || (depth == 0 && ends)
                    || (direction > 0 && line.at(index).equals("{"))) {
                break;
            }
        }
        return index;
    }
}
