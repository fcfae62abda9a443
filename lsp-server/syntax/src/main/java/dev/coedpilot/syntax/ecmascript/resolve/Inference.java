package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.BOOLEAN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.FOREIGN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.NOTHING;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.NUMBER;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.PRIMITIVE;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.STRING;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.castEndedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isAccessor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.namedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.supertypesOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.typeOfCast;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.unquoted;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.scopes.FileIndex;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types of expressions and of what is declared. */
final class Inference {
    private final Project project;
    private final Map<Node, Type> expressions = new HashMap<>();
    private final Map<List<Node>, Type> declared = new HashMap<>();

    Inference(Project project) {
        this.project = project;
    }

    Type typeOf(Node expression) {
        return project.remembered(expressions, expression, UNKNOWN, () -> infer(expression));
    }

    private Type infer(Node node) {
        if (exists(castEndedBy(node)) && !castEndedBy(node).equals(node)) {
            return typeOf(castEndedBy(node));
        }
        return switch (node.type()) {
            case "identifier", "shorthand_property_identifier", "member_expression" -> ofReference(node);
            case "this" -> project.narrowing.at(node, ofThis(node));
            case "super" -> ofSuper(node);
            case "parenthesized_expression",
                    "non_null_expression",
                    "satisfies_expression",
                    "jsx_expression",
                    "instantiation_expression" -> typeOf(part(node, 0));
            case "as_expression" -> holds(node, "const") ? typeOf(part(node, 0)) : new Type.Written(typeOfCast(node));
            case "type_assertion" -> new Type.Written(part(part(node, 0), 0));
            case "await_expression" -> project.types.awaited(typeOf(part(node, 0)));
            case "assignment_expression", "augmented_assignment_expression" -> typeOf(child(node, "right"));
            case "ternary_expression" -> anyOf(List.of(child(node, "consequence"), child(node, "alternative")));
            case "binary_expression" ->
                switch (child(node, "operator").text()) {
                    case "||", "??" -> anyOf(List.of(child(node, "left"), child(node, "right")));
                    case "&&" -> typeOf(child(node, "right"));
                    case "+" -> ofSum(node);
                    case "-", "*", "/", "%", "**", "<<", ">>", ">>>", "&", "|", "^" -> ofArithmetic(node);
                    default -> BOOLEAN;
                };
            case "subscript_expression" -> ofSubscript(node);
            case "call_expression", "new_expression" -> ofCall(node);
            case "object", "class" -> new Type.Value(node);
            case "array" ->
                parent(node).is("as_expression") && !holds(node, "spread_element")
                        ? new Type.Tuple(node.parts().stream().map(this::typeOf).toList())
                        : project.types.builtIn(
                                "Array",
                                node.parts().isEmpty()
                                        ? NOTHING
                                        : new Type.Union(List.of(anyOf(node.parts())), /* isExact= */ true));
            case "spread_element" -> project.types.elementOf(typeOf(part(node, 0)), -1);
            case "string" -> Type.Literal.ofString(unquoted(node).text());
            case "number", "true", "false" -> new Type.Literal(node.text());
            case "template_string" -> STRING;
            case "update_expression" -> PRIMITIVE;
            case "unary_expression" ->
                switch (child(node, "operator").text()) {
                    case "void" -> NOTHING;
                    case "!", "delete" -> BOOLEAN;
                    case "typeof" -> STRING;
                    default -> ofArithmetic(node);
                };
            case "regex" -> project.types.builtIn("RegExp", UNKNOWN);
            case "jsx_element", "jsx_self_closing_element" -> FOREIGN;
            case "null", "undefined" -> NOTHING;
            default -> isFunction(node) ? new Type.Value(node) : UNKNOWN;
        };
    }

    private Type ofSum(Node sum) {
        return sum.parts().stream().anyMatch(operand -> Sort.of(project, typeOf(operand)) == Sort.STRING)
                ? STRING
                : sum.parts().stream().allMatch(this::isNumber) ? NUMBER : PRIMITIVE;
    }

    /** Without a number among its operands it may be a bigint. */
    private Type ofArithmetic(Node operation) {
        return operation.parts().stream().anyMatch(this::isNumber) ? NUMBER : PRIMITIVE;
    }

    private boolean isNumber(Node operand) {
        return Sort.of(project, typeOf(operand)) == Sort.NUMBER;
    }

    /** A member whose name is a symbol is declared as {@code [key]}. */
    private Type ofSubscript(Node subscript) {
        Type owner = typeOf(child(subscript, "object"));
        Node index = child(subscript, "index");
        Meaning computed = index.isName() ? project.members.of(owner, "[" + index.text() + "]") : Meaning.UNKNOWN;
        return computed.names().isEmpty()
                        || parent(namedBy(computed.names().get(0))).is("object")
                ? project.members.indexed(owner, typeOf(index))
                : computed.type().get();
    }

    /** An empty literal beside others, as in {@code options ?? {}}, has their members as absent ones. */
    Type anyOf(List<Node> nodes) {
        List<Node> filled = nodes.stream().filter(node -> !node.hasText("{}")).toList();
        return Type.anyOf(
                (filled.isEmpty() ? nodes : filled).stream().map(this::typeOf).toList(), /* isExact= */ true);
    }

    private Type ofReference(Node node) {
        if (node.hasText("module.exports")
                || (node.hasText("exports")
                        && project.names
                                .lookUp(node, "exports", Binding.Space.VALUE)
                                .isEmpty())) {
            return new Type.Value(project.indexOf(node).file().root());
        }
        Meaning meaning = project.names.of(node);
        boolean isPlatforms = node.isName()
                && meaning.equals(Meaning.FOREIGN)
                && !node.text().matches("window|globalThis|global|self|arguments");
        return project.narrowing.at(node, isPlatforms ? FOREIGN : meaning.type().get());
    }

    private Type ofCall(Node call) {
        Node specifier = Specifiers.of(call);
        if (exists(specifier)) {
            Type module = project.exports.whole(specifier).type().get();
            return child(call, "function").is("import") ? project.types.builtIn("Promise", module) : module;
        }
        Node function = child(call, "function");
        Node first = part(child(call, "arguments"), 0);
        if (function.hasText("Object.create")) {
            return Type.allOf(List.of(typeOf(first), UNKNOWN));
        }
        if (lastName(function).hasText("bind")
                && child(call, "arguments").parts().size() == 1
                && project.names.of(function).names().isEmpty()) {
            return typeOf(child(function, "object"));
        }
        Type result = project.invocations.resultOf(call);
        return function.is("await_expression") ? project.types.awaited(result) : result;
    }

    private Type ofThis(Node node) {
        Node holder = Assignments.bindingThis(node);
        Node first = part(child(holder, "parameters"), 0);
        if (patternOf(first).is("this")) {
            return new Type.Written(annotation(first));
        }
        if (parent(holder).is("class_body")) {
            Node type = parent(parent(holder));
            return holds(holder, "static") ? ofValueNamed(type) : new Type.Variable(type);
        }
        if (holder.is("function_declaration")) {
            return project.types.instanceOf(holder);
        }
        Node literal = parent(holder).is("pair") ? parent(parent(holder)) : parent(holder);
        if (literal.is("object")) {
            Node target = child(parent(literal), "left");
            if (lastName(target).hasText("prototype")) {
                return typeOf(target);
            }
            Type expected = project.expectations.ofLiteral(literal);
            return expected == NOTHING || expected == UNKNOWN
                    ? new Type.Value(literal)
                    : Type.allOf(List.of(expected, UNKNOWN));
        }
        Node target = inField(holder, "right", "assignment_expression") ? child(parent(holder), "left") : NONE;
        // Such a function is often mixed into another object, which has more.
        return target.is("member_expression") ? Type.allOf(List.of(typeOf(child(target, "object")), UNKNOWN)) : UNKNOWN;
    }

    private Type ofValueNamed(Node declaration) {
        return exists(nameOf(declaration)) ? typeOfDeclared(List.of(nameOf(declaration))) : new Type.Value(declaration);
    }

    private Type ofSuper(Node node) {
        Node member = Assignments.bindingThis(node);
        Node type = parent(parent(member));
        List<Node> bases = supertypesOf(type, /* withInterfaces= */ false);
        if (bases.isEmpty()) {
            return UNKNOWN;
        }
        return holds(member, "static")
                ? typeOf(bases.get(0))
                : project.members
                        .basesOf(type, Substitution.EMPTY, /* withInterfaces= */ false)
                        .get(0);
    }

    /** Of the value that the names of one symbol's declarations stand for. */
    Type typeOfDeclared(List<Node> names) {
        return project.remembered(declared, names, UNKNOWN, () -> {
            List<Node> values = names.stream()
                    .map(Nodes::namedBy)
                    .filter(each -> (isFunction(each) && !isAccessor(each))
                            || isClass(each)
                            || each.is("enum_declaration", "internal_module", "module"))
                    .toList();
            Node name = names.stream()
                    .filter(each -> !each.is("type_identifier") || isClass(parent(each)))
                    .findFirst()
                    .orElse(NONE);
            Type type = values.isEmpty() ? ofName(name) : new Type.Value(values, Substitution.EMPTY);
            boolean isAddedTo = Binding.at(name)
                            .filter(each -> each.scope().parent().isEmpty())
                            .isPresent()
                    && project.indexOf(name).assignments().addsTo(name.text())
                    && (!project.indexOf(name).isTyped()
                            || isFunction(parent(name))
                            || isFunction(child(parent(name), "value")))
                    && (type instanceof Type.Value
                            || project.members.of(type, "").status() == Meaning.Status.OPEN);
            return isAddedTo ? Type.allOf(List.of(type, new Type.Assigned(name))) : type;
        });
    }

    private Type ofName(Node name) {
        Optional<Binding> binding = Binding.at(name);
        if (binding.isPresent()) {
            return ofVariable(binding.get());
        }
        Node member = namedBy(name);
        if (parent(member).is("enum_body")) {
            return new Type.Literal(nameOf(parent(parent(member))).text() + "." + name.text());
        }
        if (isAccessor(member)) {
            return holds(member, "get")
                    ? project.invocations.returnedFrom(member)
                    : new Type.Written(annotation(part(child(member, "parameters"), 0)));
        }
        if (exists(annotation(member))) {
            return new Type.Written(annotation(member));
        }
        if (member.is("shorthand_property_identifier")) {
            return typeOf(member);
        }
        return widened(
                typeOf(exists(member) ? child(member, "value") : child(parent(parent(name)), "right")),
                member.is("pair"));
    }

    private Type ofVariable(Binding binding) {
        Node name = binding.name();
        Type initial = ofPattern(name);
        Node declarer = binding.declarer();
        boolean isConstant = holds(parent(declarer), "const");
        boolean hasValue = !declarer.is("variable_declarator") || exists(child(declarer, "value"));
        FileIndex index = project.indexOf(name);
        if (isConstant || exists(annotation(declarer)) || (index.isTyped() && hasValue && initial != NOTHING)) {
            return exists(annotation(declarer)) ? initial : widened(initial, isConstant);
        }
        List<Type> all = new ArrayList<>(List.of(hasValue ? initial : NOTHING));
        for (Node use : index.identifiers(name.text())) {
            if (binding.scope().span().contains(use.span())
                    && inField(use, "left", "assignment_expression")
                    && project.names
                            .lookUp(use, name.text(), Binding.Space.VALUE)
                            .contains(binding)) {
                all.add(typeOf(parent(use)));
            }
        }
        all.removeIf(type -> type == NOTHING);
        return widened(Type.anyOf(all, /* isExact= */ false), /* keepsLiterals= */ false);
    }

    private static Type widened(Type type, boolean keepsLiterals) {
        return type == NOTHING
                ? UNKNOWN
                : type instanceof Type.Literal literal && !keepsLiterals ? literal.widened() : type;
    }

    /** Of the value that a name or a destructuring pattern is given. */
    Type ofPattern(Node pattern) {
        Node around = parent(pattern);
        return project.bounded(UNKNOWN, () -> switch (around.type()) {
            case "variable_declarator" ->
                exists(annotation(around)) ? new Type.Written(annotation(around)) : typeOf(child(around, "value"));
            case "required_parameter", "optional_parameter" ->
                exists(annotation(around)) ? new Type.Written(annotation(around)) : ofParameter(around);
            case "formal_parameters", "arrow_function" -> ofParameter(pattern);
            case "assignment_pattern", "object_assignment_pattern" -> ofPattern(around);
            case "rest_pattern" ->
                parent(around).is("object_pattern")
                        ? ofPattern(parent(around))
                        : exists(annotation(parent(around))) ? ofPattern(around) : UNKNOWN;
            case "object_pattern" ->
                project.members
                        .of(ofPattern(around), nameOf(pattern).text())
                        .type()
                        .get();
            case "pair_pattern" -> ofPattern(around);
            case "array_pattern" -> project.types.elementOf(ofPattern(around), positionOf(pattern));
            case "for_in_statement" ->
                holds(around, "of") ? project.types.elementOf(typeOf(child(around, "right")), -1) : STRING;
            case "assignment_expression" -> typeOf(child(around, "right"));
            default -> UNKNOWN;
        });
    }

    /** By the commas, as a place may be left empty. */
    private static int positionOf(Node element) {
        return (int) parent(element).children().stream()
                .filter(each -> each.is(",") && each.start() < element.start())
                .count();
    }

    private Type ofParameter(Node parameter) {
        Node function = closest(parameter, Nodes::isFunction);
        Type expected = project.expectations.ofParameter(
                function, parametersOf(function).indexOf(parameter));
        Node fallback = child(parameter, "value");
        return expected == UNKNOWN && exists(fallback)
                ? widened(typeOf(fallback), /* keepsLiterals= */ false)
                : expected;
    }
}
