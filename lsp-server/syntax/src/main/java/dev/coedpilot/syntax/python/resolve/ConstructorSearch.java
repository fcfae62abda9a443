package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.syntax.Use.Renaming;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the calls that run an {@code __init__}, by the names of its classes and of whatever comes to hold one. */
final class ConstructorSearch {
    private static final String INIT = "__init__";

    private final Project project;
    private final Binding binding;
    private final Symbol constructor;
    private final Set<Use> uses = new LinkedHashSet<>();
    private final Set<Use> unsettled = new LinkedHashSet<>();
    private final Set<String> seen = new HashSet<>();
    private final Deque<String> open = new ArrayDeque<>();
    private final List<Scope> types;
    private final boolean hasSureSignature;

    ConstructorSearch(Project project, Binding binding) {
        this.project = project;
        this.binding = binding;
        constructor = Symbol.of(binding);
        types = project.classes().descendants(binding.scope());
        hasSureSignature = Decorators.keepSignature(project, binding);
    }

    Usages usages() {
        Set<SourceFile> near = new LinkedHashSet<>();
        for (Scope type : types) {
            near.add(type.file());
            if (runs(type)) {
                open.add(type.name());
            }
        }
        for (SourceFile file : near) {
            Stream.of(INIT, "cls", "__class__", "type").forEach(name -> search(file, name));
        }
        while (!open.isEmpty()) {
            String name = open.remove();
            if (seen.add(name)) {
                project.filesWith(name).forEach(file -> search(file, name));
            }
        }
        List<Declaration> overloads = constructor.bindings().stream()
                .filter(each -> !each.equals(binding))
                .flatMap(each -> project.declarationAt(each).stream())
                .toList();
        return new Usages(
                overloads, List.of(), List.copyOf(uses), List.copyOf(unsettled), /* isBoundByLibrary= */ false);
    }

    private boolean runs(Scope type) {
        return project.classes().constructor(type).equals(Optional.of(constructor));
    }

    private boolean runs(Type callee) {
        return callee instanceof Type.ClassObject object && runs(object.type());
    }

    private void search(SourceFile file, String name) {
        Scopes scopes = project.scopes(file);
        for (Node token : file.names(name)) {
            if (name.equals(INIT)) {
                visitExplicit(scopes, token);
            } else {
                visit(scopes, token);
            }
        }
    }

    private void visit(Scopes scopes, Node token) {
        Node reference = Trees.reference(token);
        Optional<Import> imported = scopes.importAround(token);
        if (imported.isPresent()) {
            imported.get().alias().ifPresent(alias -> open.add(alias.text()));
            return;
        }
        // `Box[int](…)` and `type(self)(…)` end with a bracket.
        Node callee = Trees.holder(reference, "subscript", "value")
                .or(() -> Calls.around(token).filter(unused -> token.hasText("type")))
                .orElse(reference);
        Node last = callee.at(callee.end() - 1);
        boolean isCalled = Calls.around(last).isPresent()
                || (Trees.parent(reference, "raise_statement").isPresent()
                        && reference.field().isEmpty());
        Optional<String> holder = isCalled ? Optional.empty() : holderOf(reference);
        if (!isCalled && holder.isEmpty()) {
            return;
        }
        List<Type> found = project.inference().typeOf(scopes, isCalled ? callee : reference);
        Use use = new Use(scopes.file(), last.span(), hasSureSignature ? Role.CALL : Role.OTHER, Renaming.ALIAS);
        if (!isCalled) {
            holder.filter(unused -> found.stream().anyMatch(this::runs)).ifPresent(open::add);
        } else if (found.stream().anyMatch(this::runs)) {
            boolean isSure = found.stream().allMatch(type -> runs(type) || type instanceof Meaning.Unknown);
            (isSure ? uses : unsettled).add(use);
        } else if (found.contains(Meaning.UNKNOWN)
                && token.hasText(binding.scope().name())) {
            unsettled.add(use);
        }
    }

    /** The name that gets a class as its value, or is declared to hold it. */
    private static Optional<String> holderOf(Node reference) {
        boolean isDeclared = reference
                .ancestor("generic_type", "subscript")
                .filter(type -> Trees.lastName(Trees.typeHead(type)).equalsIgnoreCase("type"))
                .isPresent();
        if (!isDeclared
                && Trees.parent(reference, "assignment", "conditional_expression", "boolean_operator")
                        .isEmpty()) {
            return Optional.empty();
        }
        return reference
                .ancestor("assignment", "typed_parameter", "typed_default_parameter")
                .flatMap(Trees::first)
                .map(Trees::lastName)
                .filter(name -> !name.isEmpty());
    }

    private void visitExplicit(Scopes scopes, Node token) {
        Optional<Node> object = Trees.reference(token).child("object");
        if (object.isEmpty() || Calls.around(token).isEmpty()) {
            return;
        }
        List<Type> receiver = project.inference().typeOf(scopes, object.get());
        List<Meaning> found = project.members().of(receiver, INIT);
        if (found.contains(constructor)) {
            boolean isUnbound = receiver.stream().anyMatch(type -> type instanceof Type.ClassObject);
            boolean isSure = found.size() == 1
                    && receiver.stream()
                            .flatMap(type -> Members.classOf(type).stream())
                            .noneMatch(type -> project.classes().hasLibraryBefore(type, binding.scope()));
            Role role = isUnbound ? Role.UNBOUND_CALL : Role.CALL;
            (isSure ? uses : unsettled).add(new Use(scopes.file(), token.span(), hasSureSignature ? role : Role.OTHER));
        }
    }
}
