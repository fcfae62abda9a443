package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.resolve.Classes;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a deletion has broken, beyond the names that would dangle whatever had been there before. */
record Deletions(Project before, Project now, Declaration gone) {
    List<Repair> repairs() {
        Stream<Repair> uses = before.bindingOf(gone).stream()
                .filter(member -> member.scope().is(Scope.Kind.CLASS) && !Trees.isDunder(gone.name()))
                .flatMap(this::usesOf);
        return Stream.concat(loneOverloads(), uses).toList();
    }

    private Stream<Repair> loneOverloads() {
        List<Declaration> left = now.codebase().file(gone.file().path()).stream()
                .flatMap(file -> file.declarations().stream())
                .filter(each -> each.name().equals(gone.name())
                        && each.owner()
                                .map(Declaration::name)
                                .equals(gone.owner().map(Declaration::name)))
                .toList();
        // Stubs and protocols need no implementation.
        boolean isLone = gone.kind() == Declaration.Kind.FUNCTION
                && gone.qualifier().isEmpty()
                && !gone.has(Declaration.Trait.ABSTRACT)
                && !gone.file().path().endsWith(".pyi")
                && gone.file().declarations().stream()
                        .anyMatch(each -> each.name().equals(gone.name())
                                && each.qualifier().equals("overload"))
                && left.stream().allMatch(each -> each.qualifier().equals("overload"));
        return left.stream()
                .filter(unused -> isLone)
                .map(each -> Repair.unresolved(
                        each.file(), each.nameNode().span(), "Overloads `" + gone.name() + "`, which was deleted"));
    }

    private Stream<Repair> usesOf(Binding member) {
        String name = gone.name();
        return now.filesWith(name).stream()
                .flatMap(file -> file.names(name).stream()
                        .filter(token -> token.field().equals("attribute")
                                && isLost(file, token, member)
                                && !isGuarded(token)
                                && !now.resolver().isDangling(file, token.span()))
                        .map(token -> Repair.unresolved(file, token.span(), "Uses `" + name + "`, which was deleted")));
    }

    /** One type that has lost it is enough, where the others never had it or are not known. */
    private boolean isLost(SourceFile file, Node token, Binding member) {
        List<Meaning> found = now.names().declaredAt(file, token);
        return Trees.holder(Trees.reference(token), "assignment", "left").isEmpty()
                && found.stream().allMatch(each -> each instanceof Meaning.Missing || each instanceof Meaning.Unknown)
                && found.stream()
                        .flatMap(each ->
                                each instanceof Meaning.Missing missing ? missing.type().stream() : Stream.empty())
                        .anyMatch(type -> inherited(type, member.scope()) && !mayGet(file, type, member));
    }

    private boolean isGuarded(Node token) {
        return token.ancestor(Trees.FUNCTION)
                .filter(function -> function.text()
                        .matches("(?s).*(AttributeError|hasattr\\([^)]*" + Pattern.quote(gone.name()) + ").*"))
                .isPresent();
    }

    /** With other bases than it had, a class may now inherit the member. */
    private boolean inherited(Scope type, Scope old) {
        return now.classes().order(type).stream()
                .anyMatch(each -> isSame(each, old)
                        && each.node()
                                .child("superclasses")
                                .map(Node::text)
                                .equals(old.node().child("superclasses").map(Node::text)));
    }

    private static boolean isSame(Scope one, Scope other) {
        return one.name().equals(other.name())
                && one.file().path().equals(other.file().path());
    }

    /** What is set at run time takes the place of a field, but hardly of a method. */
    private boolean mayGet(SourceFile file, Scope type, Binding member) {
        Classes classes = now.classes();
        String name = gone.name();
        return classes.interceptsNames(type)
                || (classes.mayInherit(type, name) && !wasOwn())
                || isLeftToSubclasses(type, member)
                || (gone.kind() != Declaration.Kind.FUNCTION
                        && ((classes.computesFields(type) && !wasComputedByHand(member))
                                || now.dangling().isSuppliedFromOutside(file, type, name)));
    }

    /** A field that got a value of its own, beside those that were set by name, was not one of those. */
    private boolean wasComputedByHand(Binding member) {
        return member.form() == Binding.Form.ATTRIBUTE
                && member.node().childOfType("call").isPresent()
                && before.classes().computesFields(member.scope())
                && now.filesWith(gone.name()).stream()
                        .filter(file -> file.path().equals(gone.file().path()))
                        .noneMatch(
                                file -> file.content().matches("(?s).*[\"']" + Pattern.quote(gone.name()) + "[\"'].*"));
    }

    /** A private member that shows no sign of overriding was the class's own, whatever library it extends. */
    private boolean wasOwn() {
        String name = gone.name();
        return name.startsWith("_")
                && !gone.has(Declaration.Trait.OVERRIDE)
                && !gone.file().content().contains(")." + name)
                && !gone.file().content().contains("." + name + "(self");
    }

    /** It was pushed down to one of them, or all of the last ones have their own. */
    private boolean isLeftToSubclasses(Scope type, Binding member) {
        String name = gone.name();
        List<Scope> below = now.classes().descendants(type);
        List<Scope> had = before.classes().descendants(member.scope()).stream()
                .filter(each -> each.binds(name))
                .toList();
        return below.stream().anyMatch(each -> each.binds(name) && had.stream().noneMatch(old -> isSame(each, old)))
                || below.stream()
                        .filter(each -> now.classes().descendants(each).size() == 1)
                        .noneMatch(leaf -> now.classes().members(leaf, name).isEmpty());
    }
}
