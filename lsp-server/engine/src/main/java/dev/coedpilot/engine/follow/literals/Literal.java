package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A string with all that is concatenated to it, or a key or value of a configuration file.
 *
 * @param text as a {@link Wording} has it
 * @param slot what stands around it on its lines
 */
record Literal(String text, String slot) {
    /** Longer ones are data. */
    private static final int MAX_LENGTH = 2000;

    private static final Pattern SETTING = Pattern.compile(
            "\\s*+(?:- |export |ENV |ARG )?([\\w.-]++)\\s*+[:?]?[:=]\\s*+([^\"'#][^#]*?(?=\\s*+$|\\s++#))?.*|\\s*+<([\\w.-]++)>([^<]++)</.*");

    /** Those on some lines, from the top down. */
    static List<Literal> in(Codebase codebase, String path, LineRange range) {
        List<Literal> found = new ArrayList<>();
        Optional<SourceFile> file = codebase.file(path);
        if (file.isPresent()) {
            inTree(file.get(), range, found);
        } else {
            IntStream.range(range.start(), range.end())
                    .forEach(number -> inLine(new Line(codebase, path, number), found));
        }
        return found;
    }

    private static void inLine(Line line, List<Literal> found) {
        String text = line.text();
        if (text.length() > MAX_LENGTH || Layout.isImport(text)) {
            return;
        }
        List<Span> spans = new ArrayList<>();
        Passage.stringsIn(line).forEach(string -> spans.add(string.columns()));
        Matcher setting = SETTING.matcher(text);
        if (!Role.isCode(line.path()) && !Role.isProse(line.path()) && setting.matches()) {
            IntStream.rangeClosed(1, setting.groupCount())
                    .filter(group -> setting.start(group) >= 0)
                    .forEach(group -> spans.add(new Span(setting.start(group), setting.end(group))));
        }
        for (Span span : spans) {
            found.add(new Literal(
                    Wording.of(text.substring(span.start(), span.end())).text(),
                    text.substring(0, span.start()) + Wording.HOLE + text.substring(span.end())));
        }
    }

    private static void inTree(SourceFile file, LineRange range, List<Literal> found) {
        Span lines = new Span(file.lineStart(range.start()), file.lineStart(range.end()));
        Set<Node> joined = new HashSet<>();
        for (Node node : file.root()
                .subtree(each -> each.span().overlaps(lines) && !file.language().isImport(each))) {
            if (!node.span().overlaps(lines)
                    || joined.contains(node)
                    || Passage.openingOf(node).isEmpty()
                    || Passage.isDocstring(node)) {
                continue;
            }
            Node whole = node;
            while (whole.parent().filter(Literal::isConcatenation).isPresent()) {
                whole = whole.parent().orElseThrow();
            }
            List<Node> operands = whole.subtree(Literal::isConcatenation).stream()
                    .filter(each -> !isConcatenation(each) && !each.hasText("+") && !each.isComment())
                    .toList();
            joined.addAll(operands);
            Span content = Passage.contentOf(node, Passage.openingOf(node).orElseThrow());
            if (file.lineOf(content.start()) < file.lineOf(content.end())) {
                addLines(
                        file.content(new Span(
                                Math.max(content.start(), lines.start()),
                                Math.max(
                                        Math.max(content.start(), lines.start()),
                                        Math.min(content.end(), lines.end())))),
                        found);
            } else if (whole.end() - whole.start() <= MAX_LENGTH) {
                addJoined(file, whole, operands, found);
            }
        }
    }

    private static void addLines(String content, List<Literal> found) {
        content.lines()
                .filter(line -> line.length() <= MAX_LENGTH)
                .forEach(line -> found.add(new Literal(Wording.of(line.strip()).text(), "")));
    }

    private static void addJoined(SourceFile file, Node whole, List<Node> operands, List<Literal> found) {
        Span around = file.wholeLines(whole.span());
        if (around.end() - around.start() > 2 * MAX_LENGTH) {
            return;
        }
        String text = operands.stream()
                .map(operand -> Passage.openingOf(operand)
                        .map(opening -> Wording.of(file.content(Passage.contentOf(operand, opening)))
                                .text())
                        .orElse(String.valueOf(Wording.HOLE)))
                .collect(Collectors.joining());
        String before = file.content(new Span(around.start(), whole.start()));
        if (!before.endsWith("require(") && !before.endsWith("import(")) {
            found.add(new Literal(
                    text,
                    before.strip()
                            + Wording.HOLE
                            + file.content(new Span(whole.end(), around.end())).strip()));
        }
    }

    private static boolean isConcatenation(Node node) {
        return node.isString()
                ? node.children().stream().anyMatch(Node::isString)
                : node.parts().size() == 2 && node.children().stream().anyMatch(child -> child.hasText("+"));
    }
}
