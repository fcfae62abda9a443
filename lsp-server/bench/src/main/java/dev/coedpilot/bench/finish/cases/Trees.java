package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The shapes that the four grammars share. */
public final class Trees {
    private static final Pattern STATEMENT =
            Pattern.compile("(?!.*parameter).*_(statement|declaration|definition|spec)");

    private Trees() {}

    static Line lineOf(Node node, SourceFile file) {
        return new Line(file.path(), file.lineOf(node.start()));
    }

    static Line lineOf(Declaration declaration) {
        return lineOf(declaration.nameNode(), declaration.file());
    }

    static Place placeOf(Span span, SourceFile file) {
        return new Place(
                file.path(),
                new LineRange(file.lineOf(span.start()), file.lineOf(Math.max(span.start(), span.end() - 1)) + 1));
    }

    static Node at(SourceFile file, Line line, int column) {
        return file.root().at(file.lineStart(Math.min(line.index(), file.text().size())) + column);
    }

    static boolean isInImport(Node node) {
        return node.ancestors()
                .anyMatch(around -> around.type().startsWith("import_")
                        || around.is("export_clause")
                        || around.field().equals("source"));
    }

    /** The innermost call of a name around a node, or else its statement, up to where that one's body starts. */
    static Place extent(Node node, SourceFile file, String name) {
        List<Node> calls = file.names(name).stream()
                .flatMap(callee -> file.language().callAt(callee).stream())
                .map(Call::node)
                .toList();
        for (Node around : Stream.concat(Stream.of(node), node.ancestors()).toList()) {
            if (calls.contains(around)) {
                return placeOf(around.span(), file);
            }
            if (STATEMENT.matcher(around.type()).matches()) {
                int end = around.child("body")
                        .or(() -> around.child("consequence"))
                        .map(body -> file.content()
                                .substring(0, body.start())
                                .stripTrailing()
                                .length())
                        .orElse(around.end());
                return placeOf(
                        new Span(around.start(), Math.max(end, around.start())).union(Span.at(node.start())), file);
            }
        }
        return lineOf(node, file).place();
    }

    /** The node whose fields are a function's parameters, result and body. */
    static Optional<Node> function(Declaration declaration) {
        return declaration
                .signature()
                .map(signature -> declaration.file().root().at(signature.list().start() - 1))
                .filter(bracket -> bracket.is("("))
                .flatMap(Node::parent)
                .flatMap(Node::parent);
    }

    /** Those of a function's body that start their lines, without a docstring. */
    static List<Node> statements(Declaration declaration) {
        return function(declaration).flatMap(function -> function.child("body")).stream()
                .filter(body -> body.type().endsWith("block") || body.is("constructor_body"))
                .flatMap(body -> body.childOfType("statement_list").orElse(body).parts().stream())
                .filter(statement -> startsLine(statement, declaration.file())
                        && !statement.text().matches("(?s)r?[\"'].*"))
                .toList();
    }

    static boolean startsLine(Node node, SourceFile file) {
        return file.lineStart(file.lineOf(node.start()))
                        + file.indentAt(node.start()).length()
                == node.start();
    }

    static TextEdit lineBefore(Node node, SourceFile file, String text) {
        return TextEdit.insert(file.lineStart(file.lineOf(node.start())), file.indentAt(node.start()) + text + "\n");
    }

    /** A declaration's lines with the comments above it. Empty if it shares them. */
    static Optional<Span> ownLines(Declaration declaration) {
        SourceFile file = declaration.file();
        Node node = declaration.node();
        if (declaration.owner().isEmpty()) {
            node = Stream.concat(Stream.of(node), node.ancestors())
                    .filter(around -> around.parent().equals(Optional.of(file.root())))
                    .findFirst()
                    .orElse(node);
        }
        Span lines = file.wholeLines(node.span());
        boolean isAlone = startsLine(node, file)
                && file.content(new Span(node.end(), lines.end())).matches(";?\\s*")
                && file.declarations().stream()
                        .noneMatch(other -> !other.equals(declaration)
                                && other.owner().equals(declaration.owner())
                                && lines.contains(other.nameNode().span()));
        int start = lines.start();
        while (start > 1
                && file.root().at(start - 2).isComment()
                && startsLine(file.root().at(start - 2), file)) {
            start = file.lineStart(file.lineOf(file.root().at(start - 2).start()));
        }
        return isAlone ? Optional.of(new Span(start, lines.end())) : Optional.empty();
    }

    /** The declaration of a name that is closest to a line. */
    public static Optional<Declaration> declarationNear(SourceFile file, String name, int line) {
        return file.declarations().stream()
                .filter(declaration -> declaration.name().equals(name))
                .min(Comparator.comparingInt(
                        declaration -> Math.abs(lineOf(declaration).index() - line)));
    }

    /** The innermost type that has a line. */
    public static Optional<Declaration> typeAround(SourceFile file, int line) {
        return file.declarations().stream()
                .filter(type -> type.kind() == Declaration.Kind.TYPE && !isTypeParameter(type))
                .filter(type -> placeOf(type.node().span(), file).range().contains(line))
                .reduce((outer, inner) -> inner);
    }

    static boolean isTypeParameter(Declaration declaration) {
        return declaration
                .nameNode()
                .ancestors()
                .limit(2)
                .anyMatch(around -> around.type().startsWith("type_parameter"));
    }
}
