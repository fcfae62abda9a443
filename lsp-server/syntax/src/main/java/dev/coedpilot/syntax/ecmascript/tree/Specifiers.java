package dev.coedpilot.syntax.ecmascript.tree;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.unquoted;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.List;
import java.util.regex.Pattern;

/** The strings that name modules. */
public final class Specifiers {
    private static final Pattern LOADER = Pattern.compile(
            "require|import|require\\.resolve|(jest|vi)\\.(mock|doMock|unmock|requireActual|importActual)");

    private Specifiers() {}

    /** What is inside the quotes of an import, a re-export, {@code require("a")} or {@code import("a")}. */
    public static Node of(Node node) {
        if (node.is("call_expression")) {
            Node function = child(node, "function");
            return function.hasText("require") || function.is("import") ? firstArgument(node) : NONE;
        }
        Node clause = node.is("import_statement") ? ofType(node, "import_require_clause") : NONE;
        return node.is("import_statement", "export_statement")
                ? unquoted(child(exists(clause) ? clause : node, "source"))
                : NONE;
    }

    /** All of a file, with those that a test replaces by mocks. */
    public static List<Node> in(SourceFile file) {
        return file.root().subtree().stream()
                .map(node -> node.is("call_expression") && isLoader(child(node, "function"))
                        ? firstArgument(node)
                        : of(node))
                .filter(Nodes::exists)
                .toList();
    }

    private static boolean isLoader(Node function) {
        return !child(function, "object").is("call_expression")
                && LOADER.matcher(function.text()).matches();
    }

    private static Node firstArgument(Node call) {
        return unquoted(part(child(call, "arguments"), 0));
    }
}
