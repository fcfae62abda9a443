package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.java.ecj.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what lacks a method that was added to an interface, an abstract class or an annotation. */
final class Implementers {
    private final Meanings before;
    private final Meanings now;
    private final Declaration method;
    private final Declaration owner;
    private final String reason;

    Implementers(Meanings before, Meanings now, Declaration method, Declaration owner) {
        this.before = before;
        this.now = now;
        this.method = method;
        this.owner = owner;
        reason = "Lacks `" + method.name() + "`, which `" + owner.name() + "` requires";
    }

    List<Repair> repairs() {
        if (owner.node().is("annotation_type_declaration")) {
            return annotations();
        }
        Stream<Repair> classes = Subtypes.of(List.of(owner), now, now.semantics()::allTypes).stream()
                .filter(type -> type.lacks(method.name(), Symbol.of(method)))
                .map(type -> lacking(type.symbol()));
        return Stream.concat(classes, lambdas()).toList();
    }

    private Repair lacking(Symbol type) {
        SourceFile file = now.file(type.path());
        Node name = file.root().at(type.offset());
        Optional<Node> body = name.ancestors()
                .flatMap(node -> node.childOfType("class_body", "enum_body").stream())
                .findFirst();
        return Repair.unresolved(
                file,
                name.span(),
                reason,
                body.flatMap(each -> stub(file, each)).stream().toArray(Repair.Offer[]::new));
    }

    private Optional<Repair.Offer> stub(SourceFile file, Node body) {
        int close = body.end() - 1;
        Optional<Place> from = Place.at(now, method.file(), method.nameNode().start());
        Optional<Place> to = Place.at(now, file, close);
        if (from.isEmpty()
                || to.isEmpty()
                || (body.is("enum_body")
                        && body.childOfType("enum_body_declarations").isEmpty())) {
            return Optional.empty();
        }
        Carrier carrier = new Carrier(from.get(), to.get());
        List<Parameter> parameters =
                method.signature().map(Signature::parameters).orElse(List.of());
        Set<TextEdit> edits = new LinkedHashSet<>();
        List<String> parts = new ArrayList<>();
        for (String code : Stream.concat(
                        method.node().child("type").map(Node::text).stream(),
                        parameters.stream().map(Parameter::text))
                .toList()) {
            Optional<Fixer.Carried> carried =
                    code.equals("void") ? Optional.of(new Fixer.Carried(code, List.of())) : carrier.carry(code);
            if (carried.isEmpty()) {
                return Optional.empty();
            }
            parts.add(carried.get().code());
            edits.addAll(carried.get().imports());
        }
        String outer = file.indentAt(body.start());
        String indent = body.parts().stream()
                .map(member -> file.indentAt(member.start()))
                .filter(each -> each.length() > outer.length())
                .findFirst()
                .orElse(outer + "    ");
        String access = owner.node().is("interface_declaration") || Trees.hasModifier(method.node(), "public")
                ? "public "
                : Trees.hasModifier(method.node(), "protected") ? "protected " : "";
        String text = String.join(
                        "\n" + indent,
                        "",
                        "@Override",
                        access + parts.get(0) + " " + method.name() + "("
                                + String.join(", ", parts.subList(1, parts.size())) + ") {",
                        indent.substring(outer.length()) + "throw new UnsupportedOperationException();",
                        "}")
                + "\n";
        int line = file.lineStart(file.lineOf(close));
        edits.add(
                file.content(new Span(line, close)).isBlank()
                        ? TextEdit.insert(line, text)
                        : TextEdit.insert(close, text + outer));
        return Optional.of(new Repair.Offer("Add a stub of `" + method.name() + "`", List.copyOf(edits)));
    }

    /** Those that stood for the interface's one method, and that the compiler now ties to none. */
    private Stream<Repair> lambdas() {
        return before.codebase().file(owner.file().path()).stream()
                .flatMap(file -> file.declarations().stream())
                .filter(each -> each.has(Declaration.Trait.ABSTRACT)
                        && each.owner()
                                .filter(type -> type.name().equals(owner.name()) && Lambdas.mayBeFunctional(type))
                                .isPresent())
                .flatMap(each -> UseSearch.of(each, before).uses().stream())
                .filter(use ->
                        use.role() == Use.Role.EXACT_REFERENCE && use.renaming().isAlias())
                .flatMap(use -> now.codebase().file(use.file().path()).stream()
                        .flatMap(file ->
                                Trees.counterpart(
                                                use.file().root().at(use.name().start()), use.file(), file)
                                        .stream()
                                        .filter(sign ->
                                                !now.analysis(file).functions().containsKey(sign.start())
                                                        && isNotFunctional())
                                        .map(sign -> Repair.unresolved(file, sign.span(), reason))));
    }

    private boolean isNotFunctional() {
        return owner.file().declarations().stream()
                        .filter(each -> each.has(Declaration.Trait.ABSTRACT)
                                && each.owner().equals(Optional.of(owner)))
                        .count()
                > 1;
    }

    private List<Repair> annotations() {
        return UseSearch.of(owner, now).uses().stream()
                .filter(use -> use.file()
                        .root()
                        .at(use.name().start())
                        .ancestors()
                        .dropWhile(node -> node.is("scoped_identifier")
                                && node.end() == use.name().end())
                        .findFirst()
                        .filter(node -> node.is("annotation", "marker_annotation") && !isGiven(node))
                        .isPresent())
                .map(use -> Repair.unresolved(use.file(), use.name(), reason))
                .toList();
    }

    private boolean isGiven(Node annotation) {
        return annotation.child("arguments").stream()
                .flatMap(list -> list.parts().stream())
                .anyMatch(argument ->
                        argument.child("key").map(Node::text).orElse("value").equals(method.name()));
    }
}
