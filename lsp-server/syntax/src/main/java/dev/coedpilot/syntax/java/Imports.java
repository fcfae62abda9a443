package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A file's imports, and the edits that add and remove one. */
final class Imports {
    private final SourceFile file;
    private final List<Import> all;

    /** @param name without a star */
    record Import(Node node, String name, boolean isStatic, boolean isStar) {
        String simpleName() {
            return name.substring(name.lastIndexOf('.') + 1);
        }
    }

    Imports(SourceFile file) {
        this.file = file;
        all = file.root().parts().stream()
                .filter(node -> node.is("import_declaration"))
                .map(node -> new Import(
                        node,
                        dottedName(node),
                        node.childOfType("static").isPresent(),
                        node.childOfType("asterisk").isPresent()))
                .toList();
    }

    private static String dottedName(Node declaration) {
        return declaration.childOfType("identifier", "scoped_identifier").stream()
                .flatMap(name -> name.tokens().stream())
                .map(Node::text)
                .collect(Collectors.joining());
    }

    static String packageOf(SourceFile file) {
        return file.root()
                .childOfType("package_declaration")
                .map(Imports::dottedName)
                .orElse("");
    }

    List<Import> all() {
        return all;
    }

    Optional<Import> single(String simpleName) {
        return all.stream()
                .filter(each -> !each.isStar() && each.simpleName().equals(simpleName))
                .findFirst();
    }

    Optional<Import> star(String name) {
        return all.stream()
                .filter(each -> each.isStar() && each.name().equals(name))
                .findFirst();
    }

    /** Beside the import that shares most of its name, which keeps the file's groups and their order. */
    TextEdit add(String name, boolean isStatic) {
        String line = "import " + (isStatic ? "static " : "") + name + ";\n";
        List<Import> peers =
                all.stream().filter(each -> each.isStatic() == isStatic).toList();
        if (peers.isEmpty()) {
            if (!all.isEmpty()) {
                return isStatic
                        ? before(all.get(0).node(), line + "\n")
                        : after(all.get(all.size() - 1).node(), "\n" + line);
            }
            return file.root()
                    .childOfType("package_declaration")
                    .map(node -> after(node, "\n" + line))
                    .orElse(TextEdit.insert(0, line + "\n"));
        }
        int most = peers.stream()
                .mapToInt(each -> sharedParts(each.name(), name))
                .max()
                .orElseThrow();
        List<Import> closest = peers.stream()
                .filter(each -> sharedParts(each.name(), name) == most)
                .toList();
        return closest.stream()
                .filter(each -> each.name().compareTo(name) > 0)
                .findFirst()
                .map(next -> before(next.node(), line))
                .orElseGet(() -> after(closest.get(closest.size() - 1).node(), line));
    }

    private static int sharedParts(String one, String other) {
        return Arrays.mismatch(one.split("\\.", -1), other.split("\\.", -1));
    }

    private TextEdit before(Node node, String lines) {
        return TextEdit.insert(isAlone(node) ? file.wholeLines(node.span()).start() : node.start(), lines);
    }

    private TextEdit after(Node node, String lines) {
        return isAlone(node)
                ? TextEdit.insert(file.wholeLines(node.span()).end(), lines)
                : TextEdit.insert(node.end(), "\n" + lines);
    }

    /** With its line, and for the only one of its group the blank line after it. */
    TextEdit remove(Node declaration) {
        if (!isAlone(declaration)) {
            return TextEdit.delete(declaration.span());
        }
        Span lines = file.wholeLines(declaration.span());
        boolean isGroup = file.content().startsWith("\n\n", lines.start() - 2)
                && file.content().startsWith("\n", lines.end());
        return TextEdit.delete(new Span(lines.start(), lines.end() + (isGroup ? 1 : 0)));
    }

    private boolean isAlone(Node node) {
        Span lines = file.wholeLines(node.span());
        String rest = file.content(new Span(node.end(), lines.end())).strip();
        return file.content(new Span(lines.start(), node.start())).isBlank()
                && (rest.isEmpty() || rest.startsWith("//"));
    }
}
