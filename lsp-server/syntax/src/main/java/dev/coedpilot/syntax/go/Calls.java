package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Type.Basic;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Named;
import dev.coedpilot.syntax.go.Type.Opaque;
import dev.coedpilot.syntax.go.Type.Pointer;
import dev.coedpilot.syntax.go.Type.Sequence;
import dev.coedpilot.syntax.go.Type.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The types of functions, and of what calls and conversions give. */
final class Calls {
    private final Program program;

    Calls(Program program) {
        this.program = program;
    }

    Func signature(SourceFile file, Node function) {
        List<Type> parameters = new ArrayList<>();
        boolean isVariadic = false;
        for (Node group : function.child("parameters").map(Trees::slots).orElse(List.of())) {
            Type type = program.types.of(file, group, "type");
            isVariadic = group.is("variadic_parameter_declaration");
            parameters.add(isVariadic ? new Sequence("", type) : type);
        }
        return new Func(
                parameters,
                program.types.of(file, Trees.results(function)),
                isVariadic,
                program.types.variables(file, Trees.typeParameters(function)));
    }

    /** A method expression takes its receiver first. */
    static Func unbound(Type receiver, Func method) {
        List<Type> parameters = new ArrayList<>(method.parameters());
        parameters.add(0, receiver);
        return new Func(parameters, method.results(), method.isVariadic(), List.of());
    }

    Type result(SourceFile file, Node call) {
        Node callee = Trees.callee(call).orElse(call);
        List<Node> arguments = Trees.arguments(call);
        if (program.names.isType(file, callee)) {
            return program.types.of(file, callee);
        } else if (builtin(file, callee).isPresent()) {
            return ofBuiltin(file, callee.text(), arguments);
        }
        Optional<Node> name = Trees.lastName(
                callee.is("index_expression") ? Trees.indexed(callee).orElse(callee) : callee);
        Optional<String> library = name.flatMap(each -> program.names.libraryOf(file, each));
        List<Node> explicit = callee.is("index_expression", "generic_type")
                ? Trees.indexes(callee)
                : Trees.partsOf(call, "type_arguments");
        if (library.isPresent()) {
            return Library.resultOf(
                    library.get(),
                    name.orElseThrow().text(),
                    () -> program.types.of(
                            file,
                            Stream.concat(arguments.stream(), explicit.stream()).toList()),
                    program.types::underlying);
        }
        Type type = program.types.underlying(program.types.of(file, callee));
        if (!(type instanceof Func function)) {
            return Types.opaque(type);
        }
        Type results = Type.of(function.results());
        return function.variables().isEmpty() ? results : results.with(inferred(file, function, explicit, arguments));
    }

    /** The name of a function that the language supplies. */
    Optional<String> builtin(SourceFile file, Node callee) {
        return callee.isName() && program.names.meaning(file, callee) == Other.PREDECLARED
                ? Optional.of(callee.text())
                : Optional.empty();
    }

    private Type ofBuiltin(SourceFile file, String name, List<Node> arguments) {
        Supplier<Type> first = () -> arguments.isEmpty() ? Opaque.UNKNOWN : program.types.of(file, arguments.get(0));
        return switch (name) {
            case "new" -> new Pointer(first.get());
            case "make", "append" -> first.get();
            case "min", "max" -> first.get() instanceof Basic basic && basic.isUntyped() ? Opaque.UNKNOWN : first.get();
            case "len", "cap", "copy" -> Basic.INT;
            case "recover" -> Basic.ANY;
            default -> Opaque.FOREIGN;
        };
    }

    private Map<Declaration, Type> inferred(SourceFile file, Func function, List<Node> explicit, List<Node> arguments) {
        List<Declaration> variables = function.variables();
        Map<Declaration, Type> bound = Type.bind(variables, program.types.of(file, explicit));
        List<Type> given = program.types.of(file, arguments).stream()
                .flatMap(type -> type.unpacked().stream())
                .toList();
        boolean isSpread = arguments.stream().anyMatch(argument -> argument.is("variadic_argument"));
        // An untyped constant decides only what nothing else does.
        for (boolean takesUntyped : List.of(false, true)) {
            for (int index = 0; index < given.size(); index++) {
                if (takesUntyped == (given.get(index) instanceof Basic basic && basic.isUntyped())) {
                    unify(function.parameterAt(index, isSpread), given.get(index), variables, bound);
                }
            }
            if (!takesUntyped && given.contains(Opaque.UNKNOWN)) {
                break;
            }
        }
        for (Declaration variable : variables) {
            Type type = bound.get(variable);
            if (type != null) {
                unify(program.types.constraint(variable), type, variables, bound);
            }
        }
        variables.forEach(variable -> bound.putIfAbsent(variable, Opaque.UNKNOWN));
        return bound;
    }

    private void unify(Type pattern, Type type, List<Declaration> variables, Map<Declaration, Type> bound) {
        if (type == Opaque.UNKNOWN || type == Opaque.NIL) {
            return;
        }
        if (pattern instanceof Variable variable) {
            if (variables.contains(variable.declaration())) {
                bound.putIfAbsent(variable.declaration(), type);
            }
            return;
        }
        boolean unwraps = pattern instanceof Named != type instanceof Named;
        Type wanted = unwraps ? program.types.underlying(pattern) : pattern;
        Type given = unwraps ? program.types.underlying(type) : type;
        List<Type> patterns = wanted.parts();
        List<Type> parts = given.parts();
        boolean isAlike = wanted.getClass() == given.getClass()
                && patterns.size() == parts.size()
                && !(wanted instanceof Named && wanted.differsFrom(given));
        for (int index = 0; isAlike && index < parts.size(); index++) {
            // Only written patterns are taken apart: a named one's definition may hold itself.
            if (!unwraps || !(patterns.get(index) instanceof Named)) {
                unify(patterns.get(index), parts.get(index), variables, bound);
            }
        }
    }
}
