package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.stream.Stream;

/** Finds the classes that are passed, assigned or returned as a protocol which they do not extend. */
record ProtocolUses(Project project, Scope protocol) {
    Stream<Scope> lacking(String member) {
        if (!Trees.hasBase(protocol.node(), "Protocol")) {
            return Stream.empty();
        }
        return project.filesWith(protocol.name()).stream()
                .flatMap(file -> file.root().subtree().stream()
                        .filter(node -> node.field().matches("type|return_type")
                                && node.text().contains(protocol.name()))
                        .flatMap(annotation -> annotation.parent().stream())
                        .flatMap(holder -> givenTo(file, holder)))
                .distinct()
                .filter(type -> !project.classes().hasLibraryBase(type)
                        && !Trees.hasBase(type.node(), "Protocol")
                        && project.classes().members(type, "__getattr__").isEmpty()
                        && project.classes().descendants(type).stream()
                                .allMatch(each ->
                                        project.classes().members(each, member).isEmpty()));
    }

    /** @param holder a function, parameter or variable with an annotation */
    private Stream<Scope> givenTo(SourceFile file, Node holder) {
        if (holder.is(Trees.FUNCTION)) {
            return Trees.returned(holder).stream().flatMap(value -> classes(file, value));
        }
        Stream<Scope> own =
                holder.child("right").or(() -> holder.child("value")).stream().flatMap(value -> classes(file, value));
        Stream<Scope> passed =
                holder.ancestor(Trees.FUNCTION, Trees.CLASS).flatMap(callee -> callee.child("name")).stream()
                        .flatMap(name -> project.usesOf(file, name).stream())
                        .flatMap(use -> Calls.around(
                                        use.file().root().at(use.name().start()))
                                .stream()
                                .flatMap(call -> Trees.arguments(call).stream())
                                .map(Trees::valueOf)
                                .flatMap(value -> classes(use.file(), value)));
        return Stream.concat(own, passed);
    }

    /** Those of a value, or of its items, if nothing but the protocol is allowed there. */
    private Stream<Scope> classes(SourceFile file, Node value) {
        return (value.is("list", "set", "tuple") ? value.parts() : List.of(value))
                .stream()
                        .filter(item -> isProtocol(new Expectations(project, file).of(item)))
                        .flatMap(item -> project.typeOf(file, item).stream())
                        .flatMap(type ->
                                type instanceof Type.Instance object ? Stream.of(object.type()) : Stream.empty());
    }

    private boolean isProtocol(List<Type> types) {
        return types.size() == 1
                && types.get(0) instanceof Type.Instance object
                && object.type().equals(protocol);
    }
}
