package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.ArrayList;
import java.util.List;

/** Flags what lacks a new required member, and offers a class a stub. */
final class Stubs {
    private Stubs() {}

    static String reasonFor(Declaration member) {
        return "Lacks `" + member.name() + "`, which "
                + member.owner().map(owner -> "`" + owner.name() + "`").orElse("its type") + " now requires";
    }

    static Repair repair(Side side, Declaration member, SourceFile file, Node lacking) {
        String reason = reasonFor(member);
        Span at = Breaks.headOf(lacking);
        if (!isClass(lacking)) {
            return Repair.unresolved(file, at, reason);
        }
        Node body = child(lacking, "body");
        String head = member.node().text().replaceFirst("\\babstract\\s+", "");
        Fixer.Position from =
                new Fixer.Position(member.file(), member.nameNode().start());
        String type = isFunction(member.node())
                ? child(member.node(), "type_parameters").text()
                        + child(member.node(), "parameters").text() + " => "
                        + (exists(returnType(member.node()))
                                ? returnType(member.node()).text()
                                : "void")
                : member.type();
        return new Carrier(side)
                .carry(type, from, new Fixer.Position(file, body.end() - 1))
                .map(carried -> {
                    List<TextEdit> edits = new ArrayList<>(carried.imports());
                    edits.add(insertion(file, lacking, head, isFunction(member.node())));
                    return Repair.unresolved(
                            file, at, reason, new Repair.Offer("Add a stub of `" + member.name() + "`", edits));
                })
                .orElseGet(() -> Repair.unresolved(file, at, reason));
    }

    private static TextEdit insertion(SourceFile file, Node type, String head, boolean isMethod) {
        Node body = child(type, "body");
        String outer = file.indentAt(type.start());
        String inner =
                body.parts().isEmpty() ? outer : file.indentAt(part(body, 0).start());
        String step = inner.length() > outer.length() ? inner.substring(outer.length()) : "  ";
        String indent = outer + step;
        String stub = indent
                + head
                + (isMethod
                        ? " {\n" + indent + step + "throw new Error(\"Not implemented\");\n" + indent + "}\n"
                        : ";\n");
        int close = body.end() - 1;
        int lineStart = file.lineStart(file.lineOf(close));
        return file.content(new Span(lineStart, close)).isBlank()
                ? TextEdit.insert(lineStart, (body.parts().isEmpty() ? "" : "\n") + stub)
                : TextEdit.insert(close, "\n" + stub + outer);
    }
}
