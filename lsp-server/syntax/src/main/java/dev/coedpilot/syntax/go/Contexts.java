package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.syntax.go.Meaning.Member;
import dev.coedpilot.syntax.go.Type.Basic;
import dev.coedpilot.syntax.go.Type.Body;
import dev.coedpilot.syntax.go.Type.Channel;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Mapping;
import dev.coedpilot.syntax.go.Type.Opaque;
import dev.coedpilot.syntax.go.Type.Sequence;
import dev.coedpilot.syntax.go.Type.Tuple;
import dev.coedpilot.syntax.go.Type.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The type that the code around an expression asks of it. */
final class Contexts {
    private final Program program;
    private final Map<SourceFile, List<Flow>> flows = new HashMap<>();

    /** A value, or one of a call's results, that is used as some type. */
    record Flow(SourceFile file, Node value, int index, Type target) {
        /** The value's first token, as a literal may be long. */
        Span start() {
            return file.root().at(value.start()).span();
        }
    }

    Contexts(Program program) {
        this.program = program;
    }

    /** A tuple where the expression must give several values. */
    Type expected(SourceFile file, Node expression) {
        Node node = Trees.outer(expression);
        Node parent = Trees.parent(node);
        Types types = program.types;
        return switch (parent.type()) {
            case "expression_list" -> inList(file, node, Trees.parent(parent));
            case "argument_list" -> argument(file, node, Trees.parent(parent));
            case "type_conversion_expression" ->
                node.field().equals("operand") ? argument(file, node, parent) : Opaque.UNKNOWN;
            case "literal_element" -> element(file, parent);
            case "send_statement" ->
                node.field().equals("value")
                                && types.underlying(types.of(file, parent, "channel")) instanceof Channel to
                        ? to.element()
                        : Opaque.UNKNOWN;
            case "index_expression" ->
                node.field().equals("index")
                                && types.underlying(types.of(file, parent, "operand")) instanceof Mapping in
                        ? in.key()
                        : Opaque.UNKNOWN;
            case "if_statement", "for_clause" -> node.field().equals("condition") ? Basic.BOOL : Opaque.UNKNOWN;
            default -> Opaque.UNKNOWN;
        };
    }

    private Type inList(SourceFile file, Node node, Node statement) {
        List<Node> values = Trees.parent(node).parts();
        List<Type> wanted;
        if (statement.is("return_statement")) {
            wanted = program.types.of(
                    file, Trees.functionAround(statement).map(Trees::results).orElse(List.of()));
        } else if (statement.is("assignment_statement", "short_var_declaration", "var_spec", "const_spec")
                && !Trees.parent(node).field().equals("left")
                && statement.childOfType("<<=", ">>=").isEmpty()) {
            wanted = Trees.targets(statement).stream()
                    .map(target -> program.scopes(file).declaredBy(target).isPresent() || target.hasText("_")
                            ? program.types.of(file, statement, "type")
                            : program.types.of(file, target))
                    .toList();
        } else {
            return Opaque.UNKNOWN;
        }
        if (values.size() == wanted.size() && values.contains(node)) {
            return wanted.get(values.indexOf(node));
        }
        return values.size() == 1 ? new Tuple(wanted) : Opaque.UNKNOWN;
    }

    private Type argument(SourceFile file, Node node, Node call) {
        Node callee = Trees.callee(call).orElse(call);
        List<Node> arguments = Trees.arguments(call);
        int index = arguments.indexOf(node);
        boolean isSpread = node.is("variadic_argument");
        if (program.names.isType(file, callee)) {
            return program.types.of(file, callee);
        } else if (program.calls.builtin(file, callee).equals(Optional.of("append")) && index > 0 && !isSpread) {
            return program.types.underlying(program.types.of(file, arguments.get(0))) instanceof Sequence slice
                    ? slice.element()
                    : Opaque.UNKNOWN;
        }
        if (index < 0 || !(program.types.underlying(program.types.of(file, callee)) instanceof Func function)) {
            return Opaque.UNKNOWN;
        }
        if (arguments.size() == 1 && program.types.of(file, node) instanceof Tuple given) {
            int count = function.isVariadic()
                    ? Math.max(given.elements().size(), function.parameters().size() - 1)
                    : function.parameters().size();
            return new Tuple(IntStream.range(0, count)
                    .mapToObj(at -> function.parameterAt(at, /* isSpread= */ false))
                    .toList());
        }
        return function.parameterAt(index, isSpread);
    }

    /** The type of a literal's braces. Where it is elided, so is a {@code &}. */
    Type literal(SourceFile file, Node body) {
        Node parent = Trees.parent(body);
        return parent.is("composite_literal")
                ? program.types.of(file, parent)
                : program.types.of(file, body).pointee();
    }

    private Type element(SourceFile file, Node element) {
        Node entry = Trees.parent(element).is("keyed_element") ? Trees.parent(element) : element;
        Node body = Trees.parent(entry);
        Type type = program.types.underlying(literal(file, body));
        boolean isKey = element.field().equals("key");
        if (type instanceof Mapping mapping) {
            return isKey ? mapping.key() : mapping.element();
        } else if (isKey) {
            return Opaque.UNKNOWN;
        } else if (type instanceof Sequence sequence) {
            return sequence.element();
        } else if (type instanceof Body struct) {
            Optional<String> field = entry.is("keyed_element")
                    ? entry.child("key").map(Node::text)
                    : program.members.fieldNames(struct).stream()
                            .skip(Math.max(0, body.parts().indexOf(entry)))
                            .findFirst();
            return field.map(name -> program.members.select(struct.file(), struct, name) instanceof Member member
                            ? program.members.typeOf(member)
                            : Opaque.UNKNOWN)
                    .orElse(Opaque.UNKNOWN);
        }
        return Types.opaque(type);
    }

    /** Wherever a file uses a value or a type as one that the project declares. */
    List<Flow> flows(SourceFile file) {
        List<Flow> found = flows.get(file);
        if (found == null) {
            found = new ArrayList<>();
            for (Node node : file.root().subtree()) {
                for (Node value : mayFlow(node)) {
                    List<Type> targets = target(file, value).unpacked();
                    for (int index = 0; index < targets.size(); index++) {
                        if (!targets.get(index).isForeign() && targets.get(index) != Opaque.UNKNOWN) {
                            found.add(new Flow(file, value, index, targets.get(index)));
                        }
                    }
                }
            }
            flows.put(file, found);
        }
        return found;
    }

    Type source(Flow flow) {
        List<Type> values = program.types.of(flow.file(), flow.value()).unpacked();
        return flow.index() < values.size() ? values.get(flow.index()) : Opaque.UNKNOWN;
    }

    private static List<Node> mayFlow(Node parent) {
        List<Node> values =
                switch (parent.type()) {
                    case "expression_list", "argument_list", "literal_element", "type_arguments" -> parent.parts();
                    case "type_conversion_expression" -> parent.children("operand");
                    case "send_statement" -> parent.children("value");
                    case "index_expression" -> parent.children("index");
                    case "type_assertion_expression", "type_case" -> parent.children("type");
                    case "binary_expression" -> parent.childOfType("==", "!=").isPresent() ? parent.parts() : List.of();
                    default -> List.of();
                };
        return values.stream()
                .filter(value -> !value.is("nil", "true", "false", "int_literal", "interpreted_string_literal"))
                .toList();
    }

    /** Beside assignments, a type must fit the interface that it is asserted from, compared to or constrained by. */
    private Type target(SourceFile file, Node value) {
        Node parent = Trees.parent(value);
        Types types = program.types;
        if (parent.is("type_assertion_expression", "type_case")) {
            Type asserted = parent.is("type_case")
                    ? types.of(file, Trees.parent(parent), "value")
                    : types.of(file, parent, "operand");
            return program.members.isInterface(types.of(file, value)) ? Opaque.UNKNOWN : asserted;
        } else if (parent.is("binary_expression") || Trees.parent(parent).is("expression_case")) {
            Type other = parent.is("binary_expression")
                    ? types.of(file, parent, value.field().equals("left") ? "right" : "left")
                    : types.of(file, Trees.parent(Trees.parent(parent)), "value");
            return program.members.isInterface(other) && !program.members.isInterface(types.of(file, value))
                    ? other
                    : Opaque.UNKNOWN;
        } else if (parent.is("type_arguments")) {
            Node user = Trees.parent(parent);
            return constraint(
                    file,
                    user.child("type").or(() -> Trees.callee(user)),
                    parent.parts().indexOf(value));
        } else if (parent.is("index_expression") && program.names.isType(file, value)) {
            return constraint(file, parent.child("operand"), 0);
        }
        return expected(file, value);
    }

    private Type constraint(SourceFile file, Optional<Node> generic, int index) {
        return generic.flatMap(node -> program.names.ofReference(file, node).declaration())
                .flatMap(declaration -> program.types.variables(declaration).stream()
                        .skip(index)
                        .findFirst())
                .<Type>map(Variable::new)
                .orElse(Opaque.UNKNOWN);
    }
}
