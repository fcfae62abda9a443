package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.resolve.Meaning.Missing;
import dev.coedpilot.syntax.python.resolve.Meaning.Module;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells whether a name surely stands for nothing. */
public final class Dangling {
    private final Project project;
    private final Map<String, Set<SourceFile>> suppliers = new HashMap<>();
    private final Map<SourceFile, Boolean> dynamicFiles = new HashMap<>();

    Dangling(Project project) {
        this.project = project;
    }

    boolean test(SourceFile file, Span word) {
        Node token = file.root().at(word.start());
        String name = file.content(word);
        List<Meaning> meanings = token.isName()
                ? project.names().at(file, token)
                : Mention.at(project, file, word)
                        .filter(mention -> mention.role() != Use.Role.OTHER || !isOptional(token))
                        .map(Mention::meanings)
                        .orElse(List.of());
        Optional<Node> object = Trees.reference(token).child("object");
        boolean isOfDynamicModule = (isDynamic(file) && object.isEmpty())
                || sources(file, token, object).anyMatch(this::isDynamic);
        boolean isExact =
                object.filter(each -> isExact(project.scopes(file), each)).isPresent();
        return !meanings.isEmpty()
                && !isOfDynamicModule
                && meanings.stream().allMatch(meaning -> isMissing(file, imported(file, meaning), name, isExact));
    }

    /** Only a file's own import is followed. Where another file's is broken, that is the place to mend. */
    private Meaning imported(SourceFile file, Meaning meaning) {
        return meaning instanceof Symbol symbol
                        && symbol.scope().file().equals(file)
                        && project.names().isImported(symbol)
                ? project.names().targets(symbol).get(0)
                : meaning;
    }

    /** {@code hasattr} asks whether a name is there, and {@code setattr} and a slot make it. */
    private static boolean isOptional(Node content) {
        return Trees.statement(content).text().startsWith("__slots__")
                || content.ancestor("call")
                        .filter(call -> Trees.lastName(call).matches("(has|get|set)attr"))
                        .isPresent();
    }

    /** The modules that a name is taken from. */
    private Stream<SourceFile> sources(SourceFile file, Node token, Optional<Node> object) {
        Scopes scopes = project.scopes(file);
        return Stream.concat(
                        object.stream().flatMap(each -> project.inference().typeOf(scopes, each).stream()),
                        scopes.importAround(token).stream()
                                .map(each -> project.names().module(file, each)))
                .flatMap(source -> source instanceof Module module ? project.scopes(module).stream() : Stream.empty())
                .map(Scopes::file);
    }

    /** Whether a module may have names that its tree does not show. */
    private boolean isDynamic(SourceFile file) {
        return dynamicFiles.computeIfAbsent(
                file,
                unused -> file.content().contains("globals().update(")
                        || Pattern.compile("globals\\(\\)\\[.*] *=[^=]|setattr\\(sys\\.modules")
                                .matcher(file.content())
                                .find());
    }

    /** Whether a receiver is a named class or was made by one, and so is of no subclass. */
    private boolean isExact(Scopes scopes, Node receiver) {
        List<Node> values = List.of(receiver);
        if (receiver.isName()
                && project.names().plain(scopes.around(receiver), receiver.text(), receiver.start())
                        instanceof Symbol symbol
                && symbol.scope().scopes().equals(scopes)
                && symbol.bindings().get(0).form() == Binding.Form.TARGET) {
            values = symbol.bindings().stream()
                    .map(each -> each.node().child("right").orElse(receiver))
                    .toList();
        }
        return values.stream()
                .map(value -> value.child("function").orElse(value))
                .allMatch(type -> project.inference().typeOf(scopes, type).stream()
                        .allMatch(each -> each instanceof Type.ClassObject object
                                && object.type().name().equals(Trees.lastName(type))));
    }

    private boolean isMissing(SourceFile file, Meaning meaning, String name, boolean isExact) {
        if (!(meaning instanceof Missing missing)) {
            return false;
        }
        if (missing.type().isEmpty()) {
            return true;
        }
        Classes classes = project.classes();
        Scope type = missing.type().get();
        return !Trees.isDunder(name)
                && !isSuppliedFromOutside(file, type, name)
                && (isExact ? List.of(type) : classes.descendants(type))
                        .stream()
                                .allMatch(each -> classes.members(each, name).isEmpty()
                                        && !classes.mayInherit(each, name)
                                        && !classes.interceptsNames(each)
                                        && !classes.computesFields(each));
    }

    /**
     * Whether code that may hold an object of a class assigns it an attribute which no class declares. A name of one word
     * is too common for that to count in a file that has nothing to do with the class.
     */
    public boolean isSuppliedFromOutside(SourceFile reader, Scope type, String name) {
        return suppliers(name).stream()
                .anyMatch(file -> name.contains("_")
                        || file.equals(reader)
                        || project.classes().order(type).stream()
                                .anyMatch(each -> !file.names(each.name()).isEmpty()));
    }

    private Set<SourceFile> suppliers(String name) {
        return suppliers.computeIfAbsent(
                name,
                unused -> project.filesWith(name).stream()
                        .filter(file -> file.names(name).stream()
                                .anyMatch(token -> token.field().equals("attribute")
                                        && Trees.holder(Trees.reference(token), "assignment", "left")
                                                .isPresent()
                                        && project.scopes(file).bindingAt(token).isEmpty()
                                        && project.names().at(file, token).stream()
                                                .noneMatch(each -> each instanceof Symbol)))
                        .collect(Collectors.toSet()));
    }
}
