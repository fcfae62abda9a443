package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.ecmascript.resolve.EcmaResolver;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a deletion breaks, apart from the uses that now stand for nothing. */
record Deletions(Breaks breaks, Declaration gone) {
    List<Repair> repairs() {
        if (!isTypeScript(gone.file().path())) {
            return List.of();
        }
        List<Repair> repairs = new ArrayList<>(bareOverloads());
        if (gone.kind() == Declaration.Kind.CONSTRUCTOR
                || !parent(gone.node()).is("class_body", "interface_body", "object_type")
                || breaks.now()
                        .codebase()
                        .pathsWith(gone.file().language(), gone.name())
                        .isEmpty()) {
            return repairs;
        }
        Optional<Declaration> type = gone.owner().filter(owner -> isClass(parent(owner.nameNode()))).stream()
                .flatMap(this::presentOf)
                .filter(owner -> isClass(parent(owner.nameNode())))
                .findFirst();
        if (isPrivate()) {
            type.ifPresent(owner -> repairs.addAll(privateUses(owner)));
            return repairs;
        }
        List<Declaration> family = breaks.before().resolver().usages(gone).family().stream()
                .flatMap(this::presentOf)
                .distinct()
                .toList();
        // A function in an object literal is a declaration, and so none of the uses.
        family.stream()
                .filter(member -> parent(member.node()).is("object")
                        && breaks.now()
                                .resolver()
                                .isDangling(member.file(), member.nameNode().span()))
                .forEach(member -> repairs.add(
                        Repair.unresolved(member.file(), member.nameNode().span(), "Supplies " + reason())));
        type.ifPresent(owner -> repairs.addAll(
                unfilled(owner, family.stream().filter(Deletions::isDemanded).toList())));
        return repairs;
    }

    /** What has its name and its owner's in its file now. */
    private Stream<Declaration> presentOf(Declaration old) {
        return breaks.now().codebase().file(old.file().path()).stream()
                .flatMap(file -> file.declarations().stream())
                .filter(each -> each.name().equals(old.name())
                        && each.qualifier().equals(old.qualifier())
                        && each.owner()
                                .map(Declaration::name)
                                .equals(old.owner().map(Declaration::name)));
    }

    private String reason() {
        return "`" + gone.name() + "`, which was deleted";
    }

    private boolean isPrivate() {
        return holds(ofType(gone.node(), "accessibility_modifier"), "private");
    }

    /** The signatures that are left without their implementation. */
    private List<Repair> bareOverloads() {
        Node function = parent(gone.nameNode());
        List<Declaration> left = function.is("function_declaration", "method_definition")
                ? presentOf(gone).toList()
                : List.of();
        boolean areBare = !left.isEmpty()
                && left.stream()
                        .map(each -> parent(each.nameNode()))
                        .allMatch(each -> (each.is("function_signature")
                                        || (each.is("method_signature")
                                                && parent(each).is("class_body")
                                                && !holds(each, "?")))
                                && each.ancestor("ambient_declaration").isEmpty());
        return areBare
                ? List.of(Repair.unresolved(
                        left.get(0).file(),
                        left.get(left.size() - 1).nameNode().span(),
                        "Declares an overload of " + reason()))
                : List.of();
    }

    /** A library's class may supply any name, but none that its subclass had as a private one. */
    private List<Repair> privateUses(Declaration type) {
        SourceFile file = type.file();
        EcmaResolver resolver = breaks.now().resolver();
        return file.names(gone.name()).stream()
                .filter(name -> child(referenceOf(name), "object").is("this")
                        && Assignments.ownerOfThis(child(referenceOf(name), "object"))
                                .equals(parent(type.nameNode()))
                        && resolver.isUndeclared(file, name)
                        && !resolver.isDangling(file, name.span()))
                .map(name -> Repair.unresolved(file, name.span(), "Uses " + reason()))
                .toList();
    }

    /** A class can be implemented as well as an interface. */
    private static boolean isDemanded(Declaration member) {
        return member.has(Declaration.Trait.ABSTRACT)
                || (member.node().is("method_signature", "public_field_definition")
                        && !holds(member.node(), "?", "static"));
    }

    /** The types that needed it to implement something. */
    private List<Repair> unfilled(Declaration type, List<Declaration> required) {
        List<Repair> repairs = new ArrayList<>();
        for (Declaration member : required) {
            breaks.now().resolver().lacking(member).forEach((node, file) -> {
                if (isClass(node)) {
                    repairs.add(Repair.unresolved(file, Breaks.headOf(node), "Needs " + reason()));
                }
            });
        }
        if (!required.isEmpty()) {
            repairs.addAll(breaks.handovers(gone, Stream.of(type.name()), "Needs " + reason()));
        }
        return repairs;
    }
}
