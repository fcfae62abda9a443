package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isParameterProperty;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.referenceOf;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What a token in code means. A shorthand means two things at once. */
final class Readings {
    private final Project project;

    Readings(Project project) {
        this.project = project;
    }

    enum Form {
        /** A plain name, also in an import or export. */
        PLAIN,
        /** After a dot, in a pattern, or as a string. */
        MEMBER,
        /** A key of an object literal, or an attribute. It means the member that it fills in, and is one itself. */
        KEY,
        /** The name of a declaration. It means itself, and what it is merged with or overrides. */
        DECLARATION
    }

    /** @param finder it is asked only if the form is of interest, as types cost time */
    record Reading(Node token, Form form, Use.Renaming renaming, Supplier<Meaning> finder) {
        Reading(Node token, Form form, Supplier<Meaning> finder) {
            this(token, form, Use.Renaming.PLAIN, finder);
        }
    }

    List<Reading> of(Node token) {
        Node around = parent(token);
        String name = token.text();
        if (token.is("shorthand_property_identifier")) {
            return project.exports.lists(token)
                    ? List.of(new Reading(token, Form.PLAIN, () -> project.names.of(token)))
                    : List.of(
                            variableOf(token),
                            new Reading(token, Form.KEY, keyOf(name), () -> project.expectations.ofKey(around, name)));
        }
        Optional<Binding> binding = Binding.at(token);
        if (token.is("shorthand_property_identifier_pattern")
                && binding.filter(Binding::isImport).isEmpty()) {
            Node pattern = closest(token, each -> each.is("object_pattern"));
            return List.of(
                    variableOf(token),
                    new Reading(
                            token,
                            Form.MEMBER,
                            keyOf(name),
                            () -> project.members.of(project.inference.ofPattern(pattern), name)));
        }
        if (binding.isPresent()) {
            return List.of(new Reading(
                    token, binding.get().isImport() ? Form.PLAIN : Form.DECLARATION, () -> ofBinding(binding.get())));
        }
        Node entry = namedBy(token);
        if (around.is("import_specifier", "export_specifier", "namespace_export")) {
            return List.of(new Reading(
                    token,
                    Form.PLAIN,
                    () -> exists(entry) ? project.exports.ofSpecified(around) : project.exports.ofEntry(around)));
        }
        if (around.is("jsx_attribute")) {
            return List.of(new Reading(
                    token,
                    Form.KEY,
                    () -> project.expectations.memberOfAny(project.expectations.propsOf(parent(around)), name)));
        }
        if (parent(entry).is("object") && !token.is("identifier")) {
            return List.of(new Reading(token, Form.KEY, () -> project.expectations.ofKey(parent(entry), name)));
        }
        if (entry.is("pair_pattern")) {
            return List.of(new Reading(
                    token, Form.MEMBER, () -> project.members.of(project.inference.ofPattern(parent(entry)), name)));
        }
        if (parent(entry).is("class_body", "interface_body", "object_type", "enum_body")) {
            return List.of(new Reading(token, Form.DECLARATION, () -> ofMember(token)));
        }
        if (token.is("string_fragment")) {
            return ownerOfKey(around)
                    .map(owner -> new Reading(token, Form.MEMBER, () -> project.members.of(owner, name)))
                    .stream()
                    .toList();
        }
        if (!referenceOf(token).equals(token)) {
            return List.of(new Reading(token, Form.MEMBER, () -> ofAccess(token)));
        }
        boolean isLabel =
                token.is("statement_identifier") || inField(token, "name", "required_parameter", "optional_parameter");
        return !token.isName() || isLabel || isIntrinsicTag(token)
                ? List.of()
                : List.of(new Reading(token, Form.PLAIN, () -> project.names.of(token)));
    }

    private Reading variableOf(Node shorthand) {
        return new Reading(
                shorthand,
                Form.PLAIN,
                new Use.Renaming(shorthand.text() + ": ", "", false),
                () -> project.names.of(shorthand));
    }

    private static Use.Renaming keyOf(String name) {
        return new Use.Renaming("", ": " + name, false);
    }

    static boolean isIntrinsicTag(Node name) {
        return inField(name, "name", "jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element")
                && name.isName()
                && name.text().matches("[a-z].*");
    }

    /** One import serves both an exported type and the value of its name. */
    private Meaning ofBinding(Binding binding) {
        Node name = binding.name();
        if (isParameterProperty(binding.declarer())) {
            return ofMember(name);
        }
        if (binding.isImport()) {
            return project.names.follow(List.of(binding));
        }
        Node module = parent(binding.scope());
        if (module.is("module") && nameOf(module).is("string_fragment")) {
            // `declare module "a"` adds to what that module declares.
            return Meaning.ofAll(List.of(
                    project.names.follow(List.of(binding)), project.exports.imported(nameOf(module), name.text())));
        }
        boolean isExported = binding.statement().is("export_statement");
        return project.names.follow(project.indexOf(name).bindings(binding.scope(), name.text()).stream()
                .filter(other -> other.space().meets(binding.space())
                        || (isExported && other.statement().is("export_statement")))
                .toList());
    }

    private Meaning ofAccess(Node token) {
        Meaning meaning = project.names.of(token);
        return meaning.names().contains(token) ? withInherited(token, meaning.names()) : meaning;
    }

    private Meaning ofMember(Node name) {
        Node owner = project.members.ownerOf(name);
        if (!exists(owner) || name.hasText("constructor")) {
            return project.members.declared(List.of(name), Substitution.EMPTY);
        }
        Type type = holds(namedBy(name), "static") ? new Type.Value(owner) : project.types.instanceOf(owner);
        return withInherited(name, project.members.of(type, name.text()).names());
    }

    private Meaning withInherited(Node name, List<Node> own) {
        Set<Node> all = new LinkedHashSet<>(List.of(name));
        all.addAll(own);
        project.members.inheritedBy(name).stream()
                .filter(each -> each.status() == Meaning.Status.ALL)
                .forEach(each -> all.addAll(each.names()));
        return project.members.declared(List.copyOf(all), Substitution.EMPTY);
    }

    /** The type whose member a string evidently names. */
    private Optional<Type> ownerOfKey(Node string) {
        Node around = parent(string);
        if (inField(string, "index", "subscript_expression")) {
            return Optional.of(project.inference.typeOf(child(around, "object")));
        }
        if (inField(string, "left", "binary_expression") && holds(around, "in")) {
            return Optional.of(project.inference.typeOf(child(around, "right")));
        }
        if (!around.is("literal_type")) {
            return around.is("arguments", "array", "pair", "variable_declarator", "jsx_attribute")
                    ? ownerOfKeys(project.expectations.of(string))
                    : Optional.empty();
        }
        Node keys = around;
        while (parent(keys).is("union_type")) {
            keys = parent(keys);
        }
        if (parent(keys).is("lookup_type")) {
            return Optional.of(new Type.Written(part(parent(keys), 0)));
        }
        Node generic = parent(parent(keys));
        if (!parent(keys).is("type_arguments") || !generic.is("generic_type")) {
            return Optional.empty();
        }
        int position = parent(keys).parts().indexOf(keys);
        return project.types.meaningOf(generic).names().stream()
                .map(Nodes::namedBy)
                .findFirst()
                .flatMap(declaration -> {
                    Node constraint =
                            part(child(part(child(declaration, "type_parameters"), position), "constraint"), 0);
                    List<Type> arguments = WrittenTypes.argumentsOf(generic, Substitution.EMPTY);
                    return ownerOfKeys(new Type.Written(
                                    constraint, WrittenTypes.bind(List.of(declaration), arguments, Substitution.EMPTY)))
                            .or(() -> position == 1 && lastName(generic).text().matches(".*(Omit|Pick).*")
                                    ? Optional.of(arguments.get(0))
                                    : Optional.empty());
                });
    }

    private Optional<Type> ownerOfKeys(Type expected) {
        List<Type> parts = project.types.alternatives(expected).parts();
        return parts.size() == 1 && parts.get(0) instanceof Type.Keys keys
                ? Optional.of(keys.owner())
                : Optional.empty();
    }
}
