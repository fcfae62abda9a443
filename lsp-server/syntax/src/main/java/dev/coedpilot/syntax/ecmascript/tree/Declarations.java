package dev.coedpilot.syntax.ecmascript.tree;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.assignedValue;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isAccessor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isConstructor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isTypeScript;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Declaration.Trait;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the declarations of a file. */
public final class Declarations {
    private final SourceFile file;
    private final Assignments assignments;
    private final List<Declaration> found = new ArrayList<>();
    private final Map<Node, Declaration> byNode = new HashMap<>();
    private final Set<Member> variables = new HashSet<>();
    private final Set<Member> overloads = new HashSet<>();
    private final Set<Member> classMembers = new HashSet<>();

    private record Member(Node container, String name) {}

    private Declarations(SourceFile file) {
        this.file = file;
        assignments = new Assignments(file);
    }

    public static List<Declaration> of(SourceFile file) {
        Declarations declarations = new Declarations(file);
        List<Node> nodes = file.root().subtree();
        nodes.forEach(declarations::note);
        for (Node node : nodes) {
            if ((node.isName() || node.is("string_fragment")) && !node.span().isEmpty()) {
                Binding.at(node).ifPresentOrElse(declarations::addBinding, () -> declarations.addMember(node));
            }
        }
        return declarations.found;
    }

    private void note(Node node) {
        if (parent(node).is("class_body")) {
            classMembers.add(new Member(parent(parent(node)), nameOf(node).text()));
        }
        boolean isSignature = node.is("function_signature", "method_signature", "abstract_method_signature");
        if (isSignature && !variables.add(memberOf(node))) {
            overloads.add(memberOf(node));
        } else if (!isSignature
                && node.is("function_declaration", "method_definition")
                && variables.contains(memberOf(node))) {
            overloads.add(memberOf(node));
        }
    }

    private static Member memberOf(Node function) {
        return new Member(
                closest(function, around -> !around.is("export_statement", "ambient_declaration")),
                (holds(function, "static") ? "static " : "") + nameOf(function).text() + "()");
    }

    private void addBinding(Binding binding) {
        Node name = binding.name();
        Node declarer = binding.declarer();
        if (binding.isPlainImport()) {
            return;
        }
        if (binding.isParameter()) {
            boolean isWhole = patternOf(declarer).equals(name)
                    || (parent(name).equals(patternOf(declarer)) && parent(name).is("rest_pattern"));
            Node node = isWhole ? declarer : name;
            add(
                    isWhole || declarer.is("arrow_function") ? Kind.PARAMETER : Kind.VARIABLE,
                    name,
                    node,
                    "",
                    NONE,
                    Set.of());
        } else if (isFunction(declarer)) {
            add(Kind.FUNCTION, name, binding.statement(), "", declarer, Set.of());
        } else if (binding.space() != Binding.Space.VALUE && !binding.isImport()) {
            add(Kind.TYPE, name, binding.statement(), "", NONE, Set.of());
        } else if (variables.add(new Member(binding.scope(), name.text()))) {
            boolean isWhole = inField(name, "name", "variable_declarator");
            Node node = !isWhole ? name : parent(declarer).parts().size() == 1 ? binding.statement() : declarer;
            add(Kind.VARIABLE, name, node, "", isWhole ? functionIn(declarer) : NONE, Set.of());
        }
    }

    private void addMember(Node name) {
        Node member = namedBy(name);
        Node container = parent(member);
        if (inField(name, "alias", "export_specifier") || parent(name).is("namespace_export")) {
            if (!name.hasText("default")) {
                add(Kind.VARIABLE, name, name, "export", NONE, Set.of());
            }
        } else if (assignments.declares(name)) {
            addAssigned(name);
        } else if (!name.is("property_identifier", "private_property_identifier", "string_fragment")) {
            return;
        } else if (container.is("class_body", "interface_body", "object_type", "enum_body")) {
            String qualifier = Stream.of("static", "get", "set")
                    .filter(word -> holds(member, word))
                    .collect(Collectors.joining(" "));
            add(
                    kindOf(member),
                    name,
                    member,
                    qualifier,
                    isFunction(member) ? member : functionIn(member),
                    traitsOf(member));
        } else if (container.is("object")) {
            Node function = isFunction(member) ? member : functionIn(member);
            if (isFunction(function) || standsAlone(container)) {
                add(kindOf(member), name, member, ofType(member, "get", "set").text(), function, Set.of());
            }
        }
    }

    private void addAssigned(Node name) {
        Node assignment = parent(parent(name));
        Node holder = child(parent(name), "object");
        Node value = assignedValue(assignment);
        Node node = parent(assignment).is("expression_statement") ? parent(assignment) : assignment;
        if (!holder.is("this")) {
            add(isFunction(value) ? Kind.FUNCTION : Kind.FIELD, name, node, holder.text(), value, Set.of());
        } else if (!classMembers.contains(new Member(Assignments.ownerOfThis(holder), name.text()))) {
            add(Kind.FIELD, name, node, "", value, Set.of(Trait.REBOUND));
        }
    }

    private static Kind kindOf(Node member) {
        if (isConstructor(member)) {
            return Kind.CONSTRUCTOR;
        }
        return isFunction(member) && !isAccessor(member) ? Kind.FUNCTION : Kind.FIELD;
    }

    private static Set<Trait> traitsOf(Node member) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        Node container = parent(member);
        boolean isOfNamedType = container.is("interface_body") || inField(container, "value", "type_alias_declaration");
        if ((isOfNamedType || holds(member, "abstract")) && !holds(member, "?")) {
            traits.add(Trait.ABSTRACT);
        }
        if (holds(member, "override_modifier")) {
            traits.add(Trait.OVERRIDE);
        }
        return traits;
    }

    /** Where a type is written, calls follow that and not the value. */
    private static Node functionIn(Node holder) {
        return exists(annotation(holder)) ? annotation(holder) : assignedValue(child(holder, "value"));
    }

    /** Whether an object literal declares its keys, rather than filling in those of a type that is expected there. */
    public static boolean standsAlone(Node literal) {
        Node value = wrapped(literal);
        while (parent(value).is("pair")
                || child(parent(parent(value)), "function").hasText("Object.freeze")) {
            value = wrapped(parent(parent(value)));
        }
        Node around = parent(value);
        if (around.is("return_statement")) {
            Node function = closest(around, Nodes::isFunction);
            return (function.is("function_declaration") || parent(function).is("class_body"))
                    && !exists(returnType(function));
        }
        Node target = around.is("assignment_expression") ? lastName(child(around, "left")) : NONE;
        return (around.is("variable_declarator", "public_field_definition", "field_definition")
                        && !exists(annotation(around)))
                || around.is("export_statement")
                || target.hasText("exports")
                || target.hasText("prototype");
    }

    private void add(Kind kind, Node name, Node node, String qualifier, Node function, Set<Trait> traits) {
        // One overload's parameters say nothing about the others', nor about the calls.
        boolean isCalled = !isAccessor(function) && !overloads.contains(memberOf(function));
        Node typed = inField(name, "name", "variable_declarator") ? parent(name) : node;
        Node inside = traits.contains(Trait.REBOUND) ? parent(Assignments.bindingThis(name)) : NONE;
        Declaration declaration = new Declaration(
                file,
                kind,
                name,
                node,
                Optional.ofNullable(byNode.get(closest(inside.is("class_body") ? inside : node, byNode::containsKey))),
                qualifier,
                annotation(typed).text(),
                isCalled ? Calls.signatureOf(function, isTypeScript(file.path())) : Optional.empty(),
                traits);
        found.add(declaration);
        // The parameters of `exports.a = function a(b) {}` are those of the name that it is called by.
        if (!node.is("function_expression", "generator_function") || !isHeld(node)) {
            byNode.putIfAbsent(node, declaration);
        }
    }

    private boolean isHeld(Node function) {
        Declaration holder = byNode.get(closest(function, byNode::containsKey));
        return holder != null
                && holder.signature()
                        .filter(each -> function.span().contains(each.list()))
                        .isPresent();
    }
}
