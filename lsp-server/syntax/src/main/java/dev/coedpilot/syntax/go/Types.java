package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Member;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Type.Basic;
import dev.coedpilot.syntax.go.Type.Body;
import dev.coedpilot.syntax.go.Type.Channel;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Mapping;
import dev.coedpilot.syntax.go.Type.Named;
import dev.coedpilot.syntax.go.Type.Opaque;
import dev.coedpilot.syntax.go.Type.Pointer;
import dev.coedpilot.syntax.go.Type.Sequence;
import dev.coedpilot.syntax.go.Type.Tuple;
import dev.coedpilot.syntax.go.Type.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The types of expressions. That of a type's own expression is the type, as the grammar often mistakes the two. */
final class Types {
    /** Deeper expressions, such as generated chains, stay unknown rather than overflow the stack. */
    private static final int MAX_DEPTH = 120;

    private static final int MAX_DEFINITIONS = 20;

    private final Program program;
    private final Map<Node, Type> known = new HashMap<>();
    private final Map<Node, Node> constantSources = new HashMap<>();
    private int depth;

    Types(Program program) {
        this.program = program;
    }

    Type of(SourceFile file, Node node) {
        Type type = known.get(node);
        if (type != null || depth >= MAX_DEPTH) {
            return type == null ? Opaque.UNKNOWN : type;
        }
        // What depends on itself is unknown.
        known.put(node, Opaque.UNKNOWN);
        depth++;
        try {
            type = compute(file, node);
        } finally {
            depth--;
            known.remove(node);
        }
        known.put(node, type);
        return type;
    }

    Type of(SourceFile file, Node node, String field) {
        return node.child(field).map(child -> of(file, child)).orElse(Opaque.UNKNOWN);
    }

    List<Type> of(SourceFile file, List<Node> nodes) {
        List<Type> all = new ArrayList<>();
        for (Node node : nodes) {
            all.add(of(file, node));
        }
        return all;
    }

    Type of(Declaration declaration) {
        return of(declaration.file(), declaration.nameNode());
    }

    private Type compute(SourceFile file, Node node) {
        return switch (node.type()) {
            case "identifier", "type_identifier", "package_identifier", "field_identifier" -> name(file, node);
            case "selector_expression", "qualified_type" ->
                of(file, node, node.is("qualified_type") ? "name" : "field");
            case "parenthesized_expression",
                    "parenthesized_type",
                    "literal_element",
                    "type_elem",
                    "type_constraint",
                    "negated_type",
                    "variadic_argument" -> only(file, node);
            case "pointer_type" -> new Pointer(only(file, node));
            case "slice_type" -> new Sequence("", of(file, node, "element"));
            case "array_type", "implicit_length_array_type" ->
                new Sequence(node.child("length").map(Node::text).orElse("..."), of(file, node, "element"));
            case "map_type" -> new Mapping(of(file, node, "key"), of(file, node, "value"));
            case "channel_type" -> new Channel(channelKeyword(node), of(file, node, "value"));
            case "struct_type" -> new Body(file, node, Map.of());
            case "interface_type" -> node.parts().isEmpty() ? Basic.ANY : new Body(file, node, Map.of());
            case "function_type", "func_literal", "function_declaration", "method_declaration", "method_elem" ->
                program.calls.signature(file, node);
            case "composite_literal", "type_assertion_expression" -> of(file, node, "type");
            case "literal_value" -> program.contexts.expected(file, node);
            case "call_expression", "type_conversion_expression" -> program.calls.result(file, node);
            case "generic_type", "type_instantiation_expression", "index_expression" -> indexed(file, node);
            case "slice_expression" -> sliced(of(file, node, "operand"));
            case "unary_expression" -> unary(file, node);
            case "binary_expression" -> binary(file, node);
            case "interpreted_string_literal", "raw_string_literal" -> untyped("string");
            case "int_literal", "iota" -> untyped("int");
            case "float_literal" -> untyped("float64");
            case "imaginary_literal" -> untyped("complex128");
            case "rune_literal" -> untyped("int32");
            case "true", "false" -> untyped("bool");
            case "nil" -> Opaque.NIL;
            default -> Opaque.UNKNOWN;
        };
    }

    private static Type untyped(String name) {
        return new Basic(name, /* isUntyped= */ true);
    }

    private static String channelKeyword(Node channel) {
        return channel.children().get(0).is("<-")
                ? "<-chan"
                : channel.childOfType("<-").isPresent() ? "chan<-" : "chan";
    }

    private Type only(SourceFile file, Node node) {
        List<Node> parts = node.parts();
        return parts.size() == 1 ? of(file, parts.get(0)) : Opaque.UNKNOWN;
    }

    private Type name(SourceFile file, Node name) {
        Meaning meaning = program.names.meaning(file, name);
        Optional<Node> operand = Trees.operandBefore(name);
        if (meaning instanceof Member member) {
            Type type = program.members.typeOf(member);
            return type instanceof Func method && operand.isPresent() && program.names.isType(file, operand.get())
                    ? Calls.unbound(of(file, operand.get()), method)
                    : type;
        } else if (meaning instanceof Declared declared) {
            Declaration target = declared.target();
            return target.nameNode().equals(name) ? declared(target) : narrowed(target, name);
        } else if (meaning == Other.PREDECLARED) {
            return Library.predeclaredType(name.text()).orElse(Opaque.UNKNOWN);
        } else if (meaning != Other.LIBRARY) {
            return Opaque.UNKNOWN;
        } else if (operand.isEmpty()) {
            return Opaque.FOREIGN;
        }
        Optional<String> library = program.names.libraryOf(file, name);
        if (library.isPresent()) {
            return Trees.parent(name).is("qualified_type")
                    ? new External(library.get(), name.text(), List.of())
                    : Opaque.FOREIGN;
        }
        return of(file, operand.get()).pointee() instanceof External external
                ? Library.memberOf(external, name.text())
                : Opaque.FOREIGN;
    }

    /** In a clause of a type switch that names one type, its variable has that. */
    Type narrowed(Declaration variable, Node use) {
        Node list = Trees.parent(variable.nameNode());
        if (!list.field().equals("alias")) {
            return of(variable);
        }
        return use.ancestors()
                .filter(clause -> clause.is("type_case") && clause.parent().equals(list.parent()))
                .findFirst()
                .map(clause -> clause.children("type"))
                .filter(types -> types.size() == 1 && !types.get(0).hasText("nil"))
                .map(types -> of(variable.file(), types.get(0)))
                .orElseGet(() -> of(variable));
    }

    private Type declared(Declaration declaration) {
        SourceFile file = declaration.file();
        Node name = declaration.nameNode();
        Node statement = Trees.statementOf(name);
        return switch (statement.type()) {
            case "type_spec" -> new Named(declaration, List.of());
            case "type_parameter_declaration", "type_elem" -> new Variable(declaration);
            case "type_alias", "parameter_declaration", "field_declaration" -> of(file, statement, "type");
            case "variadic_parameter_declaration" -> new Sequence("", of(file, statement, "type"));
            case "function_declaration", "method_declaration", "method_elem" -> of(file, statement);
            case "type_switch_statement" -> of(file, statement, "value");
            case "range_clause" ->
                ranged(of(file, statement, "right"), Trees.targets(statement).indexOf(name));
            case "const_spec" ->
                assigned(file, sourceOf(statement), Trees.targets(statement).indexOf(name));
            default -> {
                Type type = assigned(file, statement, Trees.targets(statement).indexOf(name));
                yield type instanceof Basic basic ? new Basic(basic.name(), /* isUntyped= */ false) : type;
            }
        };
    }

    /** A constant without a value repeats the last that has one. */
    private Node sourceOf(Node constant) {
        if (!constantSources.containsKey(constant)) {
            Node source = constant;
            for (Node spec : Trees.parent(constant).parts()) {
                source = spec.child("value").isPresent() ? spec : source;
                constantSources.put(spec, source);
            }
        }
        return constantSources.getOrDefault(constant, constant);
    }

    private Type assigned(SourceFile file, Node statement, int index) {
        List<Node> values = Trees.values(statement);
        int targets = Trees.targets(statement).size();
        if (statement.child("type").isPresent() || index < 0 || index >= targets) {
            return of(file, statement, "type");
        } else if (values.size() != 1 && values.size() != targets) {
            return Opaque.UNKNOWN;
        }
        Node value = values.get(values.size() == 1 ? 0 : index);
        Type type = of(file, value);
        if (type instanceof Tuple tuple) {
            // With another count the statement is broken, but an unchanged first result is still meant.
            return values.size() == 1 && index < tuple.elements().size()
                    ? tuple.elements().get(index)
                    : Opaque.UNKNOWN;
        } else if (values.size() == targets || index == 0 || type instanceof Opaque) {
            return type;
        }
        return Trees.isCall(Trees.inner(value)) ? Opaque.UNKNOWN : Basic.BOOL;
    }

    private Type ranged(Type type, int index) {
        Type range = underlying(underlying(type).pointee());
        List<Type> values = List.of();
        if (range instanceof Sequence sequence) {
            values = List.of(Basic.INT, sequence.element());
        } else if (range instanceof Mapping || range instanceof Channel) {
            values = range.parts();
        } else if (range instanceof Basic basic) {
            values = basic.name().equals("string") ? List.of(Basic.INT, untyped("int32")) : List.of(type);
        } else if (range instanceof Func iterator && underlying(iterator.parameterAt(0, false)) instanceof Func step) {
            values = step.parameters();
        } else if (range instanceof External external && external.path().equals("iter")) {
            values = external.arguments();
        }
        return index >= 0 && index < values.size() ? values.get(index) : opaque(range);
    }

    /** What is reached from a value of a type whose inside is not known. */
    static Type opaque(Type type) {
        return (type == Opaque.FOREIGN || type instanceof External) && type.isForeign()
                ? Opaque.FOREIGN
                : Opaque.UNKNOWN;
    }

    private Type indexed(SourceFile file, Node node) {
        Node operand = Trees.indexed(node).orElse(node);
        Type type = of(file, operand);
        boolean isInstance = program.names.isType(file, operand)
                || (type instanceof Func function && !function.variables().isEmpty())
                || Trees.lastName(operand)
                        .flatMap(name -> program.names.libraryOf(file, name))
                        .isPresent();
        if (isInstance) {
            return instance(file, operand, type, of(file, Trees.indexes(node)));
        }
        Type container = underlying(underlying(type).pointee());
        if (container instanceof Sequence sequence) {
            return sequence.element();
        } else if (container instanceof Mapping mapping) {
            return mapping.element();
        }
        return container instanceof Basic ? new Basic("uint8", /* isUntyped= */ false) : opaque(container);
    }

    private Type instance(SourceFile file, Node generic, Type type, List<Type> arguments) {
        Optional<Declaration> declaration =
                program.names.ofReference(file, generic).declaration();
        if (declaration.isEmpty()) {
            if (type instanceof External external) {
                return new External(external.path(), external.name(), arguments);
            }
            boolean givesOurs = Trees.indexes(Trees.parent(generic)).stream()
                    .anyMatch(index -> program.names.isType(file, index)
                            && !of(file, index).isForeign());
            return givesOurs ? Opaque.UNKNOWN : opaque(type);
        } else if (type instanceof Named named && named.declaration().equals(declaration.get())) {
            return new Named(named.declaration(), arguments);
        }
        return type.with(Type.bind(variables(declaration.get()), arguments));
    }

    private Type sliced(Type type) {
        return underlying(underlying(type).pointee()) instanceof Sequence array
                        && !array.length().isEmpty()
                ? new Sequence("", array.element())
                : type instanceof External ? opaque(type) : type;
    }

    private Type unary(SourceFile file, Node node) {
        Type type = of(file, node, "operand");
        return switch (node.child("operator").map(Node::type).orElse("")) {
            case "&" -> new Pointer(type);
            case "*" -> {
                if (program.names.isType(file, node)) {
                    yield new Pointer(type);
                }
                yield underlying(type) instanceof Pointer pointer ? pointer.element() : opaque(underlying(type));
            }
            case "<-" -> underlying(type) instanceof Channel channel ? channel.element() : opaque(underlying(type));
            default -> type;
        };
    }

    private Type binary(SourceFile file, Node node) {
        String operator = node.child("operator").map(Node::type).orElse("");
        if (operator.matches("[=!]=|[<>]=?")) {
            return untyped("bool");
        }
        Type left = of(file, node, "left");
        if (operator.equals("<<") || operator.equals(">>") || rank(left) == 5) {
            return left;
        }
        Type right = of(file, node, "right");
        return rank(right) > rank(left) ? right : left;
    }

    /** Both operands have one type unless one is an untyped constant, as a library's may be. */
    private static int rank(Type type) {
        if (type instanceof Basic basic && basic.isUntyped()) {
            return basic.name().equals("int") ? 0 : 1;
        }
        return type == Opaque.FOREIGN ? 2 : type == Opaque.UNKNOWN ? 3 : 5;
    }

    /** What a named type is defined as. For a type parameter it is the one type that it allows, or its interface. */
    Type underlying(Type type) {
        for (int step = 0; step < MAX_DEFINITIONS; step++) {
            if (type instanceof Named named) {
                Declaration declaration = named.declaration();
                type = of(declaration.file(), Trees.parent(declaration.nameNode()), "type")
                        .with(Type.bind(variables(declaration), named.arguments()));
            } else if (type instanceof Variable variable) {
                type = constraint(variable.declaration());
            } else {
                return type;
            }
        }
        return Opaque.UNKNOWN;
    }

    Type constraint(Declaration variable) {
        Node name = variable.nameNode();
        Optional<Node> method = name.ancestor("method_declaration");
        if (method.isEmpty() || !Trees.parent(name).is("type_elem")) {
            return of(variable.file(), Trees.parent(name), "type");
        }
        int index = Trees.receiverTypeParameters(method.get()).indexOf(name);
        if (Trees.receiverType(method.get())
                                .map(type -> of(variable.file(), type).pointee())
                                .orElse(Opaque.UNKNOWN)
                        instanceof Named receiver
                && index >= 0
                && index < variables(receiver.declaration()).size()) {
            List<Declaration> declared = variables(receiver.declaration());
            return constraint(declared.get(index)).with(Type.bind(declared, receiver.arguments()));
        }
        return Opaque.UNKNOWN;
    }

    List<Declaration> variables(Declaration generic) {
        return variables(generic.file(), Trees.typeParameters(Trees.parent(generic.nameNode())));
    }

    /** A blank keeps its position, with a declaration that nothing names. */
    List<Declaration> variables(SourceFile file, List<Node> names) {
        return names.stream()
                .map(name -> new Declaration(
                        file, Kind.TYPE, name, name, Optional.empty(), "", "", Optional.empty(), Set.of()))
                .toList();
    }
}
