package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Fixer.Position;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Repair.Offer;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Declarations;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the classes that can no longer be instantiated, as they lack a new abstract member. */
record AbstractMembers(Project project, Binding member) {
    List<Repair> repairs() {
        String name = member.name().text();
        List<Scope> lacking = project.classes().descendants(member.scope()).stream()
                .filter(type -> lacks(type, name) && isMeantToBeConcrete(type))
                .toList();
        // One that is only a base is mended with its own base.
        Stream<Scope> subclasses = lacking.stream()
                .filter(type -> !calls(type).isEmpty()
                        || project.classes().order(type).stream().skip(1).noneMatch(lacking::contains));
        Stream<Repair> classes = Stream.concat(subclasses, new ProtocolUses(project, member.scope()).lacking(name))
                .distinct()
                .map(type -> new Repair(
                        type.file(),
                        type.node().child("name").orElse(type.node()).span(),
                        "Lacks `" + name + "`, which `" + member.scope().name() + "` now requires",
                        List.of(),
                        List.of(),
                        stub(type).stream().toList()));
        return Stream.concat(classes, instantiations(name)).toList();
    }

    /** Of the member's own class, if nothing else made it abstract. */
    private Stream<Repair> instantiations(String name) {
        Scope owner = member.scope();
        List<Scope> order = project.classes().order(owner);
        boolean isChecked = order.stream()
                .flatMap(type -> Trees.arguments(type.node()).stream())
                .anyMatch(base -> base.text().matches("(.*\\W)?ABC(Meta)?"));
        boolean hasOthers = order.stream()
                .flatMap(type -> type.names().stream())
                .anyMatch(other -> !other.equals(name) && lacks(owner, other));
        return !isChecked || hasOthers
                ? Stream.empty()
                : calls(owner).stream()
                        .map(use -> Repair.unresolved(
                                use.file(),
                                use.name(),
                                "Creates a `" + owner.name() + "`, whose `" + name + "` is now abstract"));
    }

    /** Without those that a test expects to fail. */
    private List<Use> calls(Scope type) {
        return type.node().child("name").stream()
                .flatMap(name -> project.usesOf(type.file(), name).stream())
                .filter(use -> use.isCall()
                        && use.file()
                                .root()
                                .at(use.name().start())
                                .ancestors()
                                .flatMap(up -> up.childOfType("with_clause").stream())
                                .noneMatch(clause ->
                                        clause.text().matches("(?is).*raises\\w*\\(\\W*(TypeError|Exception).*")))
                .toList();
    }

    private boolean lacks(Scope type, String name) {
        return project.classes().members(type, name).stream()
                .limit(1)
                .anyMatch(first -> Declarations.isAbstract(first.bindings().get(0))
                        && !project.classes().hasLibraryBefore(type, first.scope()));
    }

    /** One that is called is. Otherwise it must not look abstract itself, nor serve only as a base. */
    private boolean isMeantToBeConcrete(Scope type) {
        if (type.equals(member.scope())
                || Trees.hasBase(type.node(), "Protocol")
                || Trees.isTypeChecking(type.node())) {
            return false;
        }
        return !calls(type).isEmpty()
                || (project.classes().descendants(type).size() == 1
                        && !Trees.hasBase(type.node(), "ABC")
                        && type.names().stream().noneMatch(name -> lacks(type, name)));
    }

    private Optional<Offer> stub(Scope type) {
        SourceFile from = member.scope().file();
        SourceFile file = type.file();
        Node function = member.node();
        Optional<Node> body = type.node()
                .child("body")
                .filter(block ->
                        file.lineOf(block.start()) > file.lineOf(type.node().start()));
        Optional<Node> colon = function.childOfType(":");
        if (body.isEmpty() || colon.isEmpty()) {
            return Optional.empty();
        }
        String indent = file.indentAt(body.get().start());
        String step = indent.substring(
                Math.min(indent.length(), file.indentAt(type.node().start()).length()));
        StringBuilder text = new StringBuilder("\n");
        Trees.decorators(function).stream()
                .filter(decorator -> decorator.text().matches("property|classmethod|staticmethod"))
                .forEach(decorator ->
                        text.append(indent).append('@').append(decorator.text()).append('\n'));
        Span header = new Span(function.start(), colon.get().end());
        text.append(indent).append(from.content(header).replace("\n" + from.indentAt(function.start()), "\n" + indent));
        text.append('\n').append(indent).append(step).append("raise NotImplementedError\n");
        List<Span> names = Carrier.readNames(member.scope().scopes(), function).stream()
                .filter(header::contains)
                .toList();
        List<TextEdit> edits = new ArrayList<>(new Carrier(project)
                .imports(
                        from,
                        names,
                        new Position(from, function.start()),
                        new Position(file, body.get().start()))
                .orElse(List.of()));
        edits.add(TextEdit.insert(file.wholeLines(body.get().span()).end(), text.toString()));
        return Optional.of(new Offer("Add a stub of `" + member.name().text() + "`", edits));
    }
}
