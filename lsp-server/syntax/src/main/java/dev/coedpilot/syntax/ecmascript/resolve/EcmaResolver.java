package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.assignedValue;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.syntax.ecmascript.modules.ModulePaths;
import dev.coedpilot.syntax.ecmascript.scopes.Builtins;
import dev.coedpilot.syntax.ecmascript.scopes.ValuesInScope;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Calls;
import dev.coedpilot.syntax.ecmascript.tree.Declarations;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Resolves names by scopes and modules, and members by the types that are written or evident. */
public final class EcmaResolver implements Resolver {
    private final Project project;

    public EcmaResolver(Codebase codebase, Language language) {
        project = new Project(codebase, language);
    }

    @Override
    public Usages usages(Declaration declaration) {
        project.index(declaration.file());
        return declaration.kind() == Declaration.Kind.CONSTRUCTOR
                ? ConstructorCalls.of(project, declaration)
                : new UsageSearch(project, declaration.nameNode(), 0).run();
    }

    @Override
    public Optional<Declaration> declarationOf(SourceFile file, Node name) {
        project.index(file);
        Optional<Meaning> meaning = project.readings.of(name).stream()
                .findFirst()
                .map(reading -> reading.finder().get());
        // An alias of the file's own is what a rename of this token would be about.
        Stream<Node> names = meaning.stream()
                .flatMap(each -> each.status() == Meaning.Status.ALL
                                || each.names().size() == 1
                        ? Stream.concat(
                                each.names().stream().filter(unused -> each.isSettled()), each.aliases().stream())
                        : Stream.empty());
        return project.index(file)
                .declaration(name)
                .or(() -> names.filter(each -> !project.isBuiltIn(each))
                        .flatMap(each -> project.indexOf(each).declaration(each).stream())
                        .sorted(Comparator.comparing(each -> !each.name().equals(name.text())))
                        .findFirst());
    }

    @Override
    public boolean isDangling(SourceFile file, Span name) {
        project.index(file);
        Node token = file.root().at(name.start());
        if (token.isComment()) {
            return new DocComments(project)
                    .meaningOf(file, token, name)
                    .filter(Meaning::isMissing)
                    .isPresent();
        }
        return token.span().equals(name)
                && project.readings.of(token).stream()
                        .anyMatch(reading -> reading.finder().get().isMissing() && isSurelyMissing(reading));
    }

    private boolean isSurelyMissing(Readings.Reading reading) {
        Node token = reading.token();
        String name = token.text();
        if (reading.form() == Readings.Form.PLAIN) {
            boolean isImported = parent(token).is("import_specifier", "export_specifier")
                    || !project.names.lookUp(token, name, Binding.Space.ANY).isEmpty();
            return isImported
                    || (token.ancestor("with_statement").isEmpty()
                            && !(parent(token).is("unary_expression") && holds(parent(token), "typeof"))
                            && project.codebase.filesWith(project.language, name).stream()
                                    .allMatch(file -> Names.globalsOf(project.index(file), name)
                                                    .isEmpty()
                                            && !isAssignedAsMember(file, name, "window|globalThis|global|self")));
        }
        if (Builtins.isUniversal(name) || (parent(token).is("jsx_attribute") && name.matches("key|ref|.*-.*"))) {
            return false;
        }
        if (reading.form() == Readings.Form.KEY) {
            // Only a literal that is written where its type is expected may have no other keys.
            Node literal = parent(namedBy(token));
            return project.indexOf(token).isTyped()
                    && !Declarations.standsAlone(literal)
                    && !parent(literal).is("as_expression", "spread_element");
        }
        Node receiver = child(referenceOf(token), "object");
        if (project.indexOf(token).isTyped()) {
            boolean isTest =
                    token.is("string_fragment") && parent(parent(token)).is("binary_expression");
            return !isTest && (!exists(receiver) || !project.narrowing.mayHave(receiver, name));
        }
        boolean isModule = project.types.resolve(project.inference.typeOf(receiver)) instanceof Type.Value value
                && value.nodes().get(0).parent().isEmpty();
        return isModule
                || (exists(Calls.expressionAt(token))
                        && project.codebase.filesWith(project.language, name).stream()
                                .noneMatch(file -> isAssignedAsMember(file, name, ".*")
                                        || (receiver.is("this") && isInSubclass(file, name))));
    }

    static boolean isAssignedAsMember(SourceFile file, String name, String holder) {
        return file.names(name).stream()
                .map(Nodes::parent)
                .anyMatch(member -> inField(member, "left", "assignment_expression")
                        && member.is("member_expression")
                        && child(member, "object").text().matches(holder));
    }

    /** Untyped code may call a method that only its subclasses have. */
    private static boolean isInSubclass(SourceFile file, String name) {
        return file.names(name).stream()
                .map(each -> parent(parent(each)))
                .anyMatch(body -> body.is("class_body") && holds(parent(body), "class_heritage"));
    }

    public ModulePaths paths() {
        return project.paths;
    }

    /** The binding that a plain name would have at a place. */
    public Optional<Binding> bindingAt(SourceFile file, Node place, Node name) {
        project.index(file);
        return project.names.lookUp(place, name.text(), Names.spaceOf(name)).stream()
                .findFirst();
    }

    /** The plain names that a binding's scope reads it by. */
    public List<Node> referencesTo(SourceFile file, Binding binding) {
        return file.names(binding.name().text()).stream()
                .filter(name -> !name.equals(binding.name())
                        && isPlainName(name)
                        && bindingAt(file, name, name).equals(Optional.of(binding)))
                .toList();
    }

    /** Whether a token is looked up in the scopes around it. */
    public static boolean isPlainName(Node name) {
        return name.is("identifier", "type_identifier", "shorthand_property_identifier")
                && referenceOf(name).equals(name)
                && !Readings.isIntrinsicTag(name)
                && Binding.at(name).isEmpty()
                && !inField(
                        name, "name", "required_parameter", "optional_parameter", "index_signature", "import_specifier")
                && !(parent(name).is("export_specifier")
                        && (name.field().equals("alias") || exists(Specifiers.of(parent(parent(parent(name)))))));
    }

    /** Whether a name that no scope declares is the platform's, or global in the project. */
    public boolean isGlobal(String name) {
        return Builtins.isGlobal(name)
                || !project.names.builtIn(name).isEmpty()
                || !project.names.globals(name).isEmpty();
    }

    /** The names of the declarations that a binding leads to. */
    public List<Node> originOf(SourceFile file, Binding binding) {
        project.index(file);
        return project.names.follow(List.of(binding)).names();
    }

    public boolean exports(SourceFile file, String name) {
        return !project.exports.of(project.index(file).file().root(), name).isMissing();
    }

    /** Under which name its file exports a declaration: its own, {@code default}, or {@code *} if it is the whole module. */
    public Optional<String> exportOf(SourceFile file, Node name) {
        project.index(file);
        if (project.exports.wholeOf(file.root()).names().contains(name)) {
            return Optional.of("*");
        }
        return Stream.of(name.text(), "default")
                .filter(exported -> project.exports.of(file.root(), exported).names().stream()
                        .anyMatch(each -> each.equals(name)
                                || (parent(each).is("member_expression")
                                        && assignedValue(parent(parent(each))).hasText(name.text()))))
                .findFirst();
    }

    /** Whether a name leads to no declaration of the project, though a library might supply it. */
    public boolean isUndeclared(SourceFile file, Node name) {
        project.index(file);
        return project.names.of(name).names().isEmpty();
    }

    /** For the nodes of a file. */
    public Misfits misfitsIn(SourceFile file) {
        project.index(file);
        return new Misfits(project);
    }

    /** The classes and object literals that must have an abstract member, and surely do not. */
    public Map<Node, SourceFile> lacking(Declaration member) {
        project.index(member.file());
        return new Implementers(project, member).lacking();
    }

    @Override
    public List<Value> valuesAt(SourceFile file, int offset) {
        return ValuesInScope.at(project.index(file), offset);
    }
}
