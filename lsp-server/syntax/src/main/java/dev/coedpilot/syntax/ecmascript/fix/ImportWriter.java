package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.ecmascript.modules.ModulePaths;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds imports to a file, in its style. */
final class ImportWriter {
    private final Side side;
    private final SourceFile file;
    private final List<Node> specifiers;
    private final Node last;
    private final boolean isCommonJs;

    ImportWriter(Side side, SourceFile file) {
        this.side = side;
        this.file = file;
        specifiers = Specifiers.in(file);
        Node found = NONE;
        for (Node statement : file.root().parts()) {
            boolean isRequire = statement.is("lexical_declaration", "variable_declaration")
                    && statement.parts().stream()
                            .anyMatch(each -> child(each, "value").text().startsWith("require("));
            if (statement.is("import_statement") || isRequire) {
                found = statement;
            } else if (exists(found)) {
                break;
            }
        }
        last = found;
        isCommonJs = !isTypeScript(file.path())
                && !file.path().endsWith(".mjs")
                && !holds(file.root(), "import_statement", "export_statement")
                && (exists(last)
                        || file.path().endsWith(".cjs")
                        || !file.names("exports").isEmpty());
    }

    String specifierOf(Import wanted) {
        if (!wanted.isOurs()) {
            return wanted.module();
        }
        String like = !wanted.like().isEmpty()
                ? wanted.like()
                : examples(wanted.module())
                        .map(Node::text)
                        .filter(text -> ModulePaths.isRelative(text) && !text.matches(".*\\.(json|s?css|svg|png)"))
                        .findFirst()
                        .orElse(file.path().endsWith(".mjs") ? "./a.js" : "./a");
        return side.paths().specifierFor(file.path(), wanted.module(), like);
    }

    /** Specifiers to take the style from: its own or, for a new file, those of the imported file and of its neighbours. */
    private Stream<Node> examples(String module) {
        Stream<String> neighbours = side.codebase().paths(file.language()).stream()
                .filter(path -> FileName.folder(path).equals(FileName.folder(file.path())));
        return Stream.concat(
                specifiers.stream(),
                Stream.concat(Stream.of(module), neighbours.limit(5))
                        .flatMap(path -> side.codebase().file(path).stream())
                        .flatMap(other -> Specifiers.in(other).stream()));
    }

    /** Into a list that is there, or else as a statement after the last import. */
    TextEdit add(Import wanted) {
        return merged(wanted).orElseGet(() -> insert(statement(wanted)));
    }

    Optional<TextEdit> merged(Import wanted) {
        for (Node specifier : wanted.isNamed() ? specifiers : List.<Node>of()) {
            ImportList list = ImportList.at(file, specifier);
            boolean isSame =
                    side.targetOf(file, specifier).orElse(specifier.text()).equals(wanted.module());
            if (isSame && list.bindsAtTop() && !list.entries().isEmpty() && (wanted.isType() || !list.isType())) {
                boolean marksTypes = wanted.isType() && !list.isType();
                return Optional.of(list.append((marksTypes ? "type " : "") + entry(wanted, list.isPattern())));
            }
        }
        return Optional.empty();
    }

    private static String entry(Import wanted, boolean isPattern) {
        return wanted.local().equals(wanted.exported())
                ? wanted.local()
                : wanted.exported() + (isPattern ? ": " : " as ") + wanted.local();
    }

    private String statement(Import wanted) {
        String space = specifiers.stream()
                        .map(each -> ImportList.at(file, each).list().text())
                        .filter(text -> !text.isEmpty() && !text.contains("\n"))
                        .findFirst()
                        .filter(text -> !text.startsWith("{ "))
                        .isPresent()
                ? ""
                : " ";
        String names = wanted.isNamed() ? "{" + space + entry(wanted, isCommonJs) + space + "}" : wanted.local();
        String module = quoted(specifierOf(wanted), wanted.module());
        if (isCommonJs) {
            String start = (last.is("variable_declaration") ? "var " : "const ");
            return start + names + " = require(" + module + ")"
                    + (wanted.exported().equals("default") ? ".default" : "") + semicolon();
        }
        return "import " + (wanted.isType() ? "type " : "") + (wanted.exported().equals("*") ? "* as " : "") + names
                + " from " + module + semicolon();
    }

    String quoted(String text, String module) {
        String quote = examples(module)
                        .map(Nodes::parent)
                        .findFirst()
                        .filter(string -> string.text().startsWith("'"))
                        .isPresent()
                ? "'"
                : "\"";
        return quote + text + quote;
    }

    private String semicolon() {
        return (exists(last)
                        ? last.text().endsWith(";")
                        : file.root().subtree().stream()
                                .anyMatch(node -> node.is(";") && !parent(node).is("for_statement")))
                ? ";"
                : "";
    }

    private TextEdit insert(String statement) {
        if (exists(last)) {
            return TextEdit.insert(file.wholeLines(last.span()).end(), statement + "\n");
        }
        // A first line, directives and a header with an empty line below it stay on top.
        int offset = 0;
        for (Node node : file.root().children()) {
            int end = file.wholeLines(node.span()).end();
            if (node.is("hash_bang_line")
                    || (node.is("expression_statement") && part(node, 0).is("string"))
                    || (node.isComment()
                            && (file.content().startsWith("\n", end)
                                    || node.text().matches("///.*|// @.*")))) {
                offset = end;
            } else if (!node.isComment()) {
                break;
            }
        }
        return TextEdit.insert(offset, statement + "\n");
    }
}
