package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.ecmascript.resolve.EcmaResolver;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes code mean at one place what it does at another. */
final class Carrier {
    private final Side side;

    Carrier(Side side) {
        this.side = side;
    }

    Optional<Fixer.Carried> carry(String code, Fixer.Position from, Fixer.Position to) {
        Node origin = from.file().root().at(from.offset());
        Node destination = to.file().root().at(to.offset());
        boolean isInParameters =
                Stream.concat(Stream.of(origin), origin.ancestors()).anyMatch(node -> node.is("formal_parameters"));
        Stream<String> frames = isInParameters && !code.matches("[A-Z][\\w$]*")
                ? Stream.of("function _(%s) {}", "type _ = %s;", "(%s);")
                : Stream.of("(%s);", "type _ = %s;", "function _(%s) {}");
        return frames.map(frame ->
                        new SourceFile(from.file().path(), from.file().language(), Text.of(frame.replace("%s", code))))
                .filter(piece -> piece.errors().isEmpty())
                .filter(piece -> isTypeScript(to.file().path())
                        || piece.root().subtree().stream()
                                .noneMatch(node -> node.is("type_annotation", "as_expression", "optional_parameter")))
                .flatMap(piece -> imports(piece, from.file(), origin, to.file(), destination).stream())
                .findFirst()
                .map(imports -> new Fixer.Carried(code, imports));
    }

    private Optional<List<TextEdit>> imports(
            SourceFile piece, SourceFile from, Node origin, SourceFile to, Node destination) {
        EcmaResolver resolver = side.resolver();
        Set<Import> wanted = new LinkedHashSet<>();
        for (Node name : piece.root().subtree()) {
            if (name.is("this", "super")
                    && !parent(Assignments.bindingThis(origin)).equals(parent(Assignments.bindingThis(destination)))) {
                return Optional.empty();
            }
            if (name.is("await") && !holds(closest(destination, Nodes::isFunction), "async")) {
                return Optional.empty();
            }
            if (!EcmaResolver.isPlainName(name)
                    || resolver.bindingAt(piece, name, name).isPresent()) {
                continue;
            }
            Optional<Binding> there = resolver.bindingAt(from, origin, name);
            Optional<Binding> here = resolver.bindingAt(to, destination, name);
            if (there.isEmpty() || here.isPresent()) {
                boolean isSame = there.isEmpty()
                        ? here.isEmpty() && resolver.isGlobal(name.text())
                        : areSame(from, there.get(), to, here.orElseThrow())
                                && isReadable(here.orElseThrow(), destination);
                if (!isSame) {
                    return Optional.empty();
                }
                continue;
            }
            Binding binding = there.get();
            Optional<Import> needed =
                    binding.isImport() ? Import.of(side, from, binding) : Import.ofDeclared(side, from, binding.name());
            if (needed.isEmpty() || needed.get().module().equals(to.path())) {
                return Optional.empty();
            }
            wanted.add(needed.get());
        }
        return Optional.of(wanted.stream()
                .map(each -> new ImportWriter(side, to).add(each))
                .toList());
    }

    private boolean areSame(SourceFile from, Binding there, SourceFile to, Binding here) {
        List<Node> origin = side.resolver().originOf(from, there);
        if (there.equals(here)
                || (!origin.isEmpty() && origin.equals(side.resolver().originOf(to, here)))) {
            return true;
        }

        Function<Import, List<String>> source = each -> List.of(each.module(), each.exported());
        Optional<List<String>> imported = Import.of(side, from, there).map(source);
        return imported.isPresent() && imported.equals(Import.of(side, to, here).map(source));
    }

    /** A variable has no value before its declaration ends. */
    private static boolean isReadable(Binding binding, Node place) {
        Node declarer = binding.declarer();
        return !declarer.is("variable_declarator")
                || declarer.end() <= place.start()
                || !closest(place, Nodes::isFunction).equals(closest(declarer, Nodes::isFunction));
    }
}
