package dev.coedpilot.engine.syntax.outline;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

record ParsedOutline(SourceFile file) implements Outline {
    @Override
    public Text text() {
        return file.text();
    }

    @Override
    public boolean isQuoted(int line) {
        int start = file.lineStart(line);
        Node node = file.root().at(start);
        return Stream.concat(Stream.of(node), node.ancestors())
                .anyMatch(each -> each.start() < start && (each.isComment() || each.isString()));
    }

    @Override
    public Optional<LineRange> importAround(int line) {
        return file.imports().stream()
                .map(node -> new LineRange(file.lineOf(node.start()), lastLine(node) + 1))
                .filter(lines -> lines.start() <= line && line < lines.end())
                .findFirst();
    }

    /** Some grammars count the blank lines after a statement as its own. */
    private int lastLine(Node node) {
        return file.lineOf(node.start() + node.text().stripTrailing().length());
    }

    @Override
    public Set<Reach> reachOf(String name) {
        return file.declarations().stream()
                .filter(each -> each.nameNode().hasText(name))
                .map(each -> each.isLocal()
                        ? Reach.LOCAL
                        : each.owner().isEmpty() && each.qualifier().isEmpty() ? Reach.TOP_LEVEL : Reach.NESTED)
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<String> classAround(int line, int depth) {
        return file.declarations().stream()
                .filter(each -> each.kind() == Declaration.Kind.TYPE
                        && file.lineOf(each.node().start()) <= line
                        && line <= lastLine(each.node()))
                .reduce((outer, inner) -> inner)
                .map(Declaration::name);
    }
}
