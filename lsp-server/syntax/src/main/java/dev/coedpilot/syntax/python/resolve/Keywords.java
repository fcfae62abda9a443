package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.syntax.python.resolve.Meaning.Library;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The parameter or field that a keyword argument names. */
final class Keywords {
    private final Project project;
    private final Set<Node> followed = new HashSet<>();

    Keywords(Project project) {
        this.project = project;
    }

    List<Meaning> meanings(Scopes scopes, Node argument, String name) {
        Node call = argument.parent().flatMap(Node::parent).orElse(argument);
        if (call.is(Trees.CLASS)) {
            return project.classes().members(scopes.openedBy(call), "__init_subclass__").stream()
                    .filter(hook -> !hook.scope().node().equals(call))
                    .findFirst()
                    .map(hook -> of(hook, name))
                    .orElse(List.of(Meaning.UNKNOWN));
        }
        Optional<Node> callee = call.child("function");
        if (callee.isEmpty() || !followed.add(call)) {
            return List.of(Meaning.UNKNOWN);
        }
        Inference inference = project.inference();
        List<Type> types = inference.typeOf(scopes, callee.get());
        Optional<Node> object = callee.get().child("object");
        Optional<Node> first = Trees.arguments(call).stream().findFirst();
        if (object.isPresent() && Trees.lastName(call).equals("_replace")) {
            return project.members().of(inference.typeOf(scopes, object.get()), name);
        }
        if (first.isPresent() && types.equals(List.of(new Library("dataclasses.replace")))) {
            return project.members().of(inference.typeOf(scopes, first.get()), name);
        }
        if (first.isPresent() && types.equals(List.of(new Library("functools.partial")))) {
            types = inference.typeOf(scopes, first.get());
        }
        return types.stream()
                .flatMap(type -> of(type, name).stream())
                .distinct()
                .toList();
    }

    private List<Meaning> of(Type callee, String name) {
        Classes classes = project.classes();
        if (callee instanceof Type.Routine routine) {
            return of(routine.binding(), name);
        }
        if (callee instanceof Type.ClassObject object) {
            return classes.constructor(object.type())
                    .or(() -> classes.members(object.type(), "__new__").stream().findFirst())
                    .map(constructor -> of(constructor, name))
                    .orElseGet(() -> List.of(field(object.type(), name)));
        }
        if (callee instanceof Type.Instance instance) {
            return classes.members(instance.type(), "__call__").stream()
                    .findFirst()
                    .map(method -> of(method, name))
                    .orElse(List.of(Meaning.UNKNOWN));
        }
        return List.of(callee instanceof Library ? Meaning.LIBRARY : Meaning.UNKNOWN);
    }

    /** A dataclass, a named tuple or a library's model takes its fields as keywords. */
    private Meaning field(Scope type, String name) {
        return project.classes().members(type, name).stream()
                .filter(member -> isField(member.bindings().get(0)))
                .<Meaning>map(member -> member)
                .findFirst()
                .orElse(Meaning.UNKNOWN);
    }

    private static boolean isField(Binding binding) {
        return binding.form() == Binding.Form.TARGET
                && (binding.node().child("type").isPresent()
                        || binding.node()
                                .child("right")
                                .filter(value -> value.is("call"))
                                .isPresent());
    }

    private List<Meaning> of(Symbol method, String name) {
        return method.bindings().stream()
                .flatMap(binding -> binding.form() == Binding.Form.FUNCTION
                        ? of(binding, name).stream()
                        : Stream.of(Meaning.UNKNOWN))
                .toList();
    }

    private List<Meaning> of(Binding function, String name) {
        List<Parameter> parameters = Signatures.describe(Signatures.parameters(function.node()));
        if (parameters.stream()
                .anyMatch(each -> each.takesKeyword() && each.name().equals(name))) {
            return List.of(new Symbol(function.body(), name));
        }
        return parameters.stream()
                .filter(each -> each.passing() == Parameter.Passing.KEYWORD_REST)
                .findFirst()
                .map(rest -> forwarded(function, rest.name(), name))
                .orElseGet(
                        () -> List.of(Decorators.keepSignature(project, function) ? Meaning.MISSING : Meaning.UNKNOWN));
    }

    /** Keywords that a function does nothing with but hand them to one call are that call's. */
    private List<Meaning> forwarded(Binding function, String rest, String name) {
        List<Node> reads = function.node().child("body").stream()
                .flatMap(body -> body.tokens().stream())
                .filter(token -> token.isName() && token.hasText(rest))
                .toList();
        return Optional.of(reads)
                .filter(all -> all.size() == 1)
                .flatMap(all -> Trees.parent(all.get(0), "dictionary_splat"))
                .filter(spread -> Trees.parent(spread, "argument_list").isPresent())
                .map(spread -> meanings(function.scope().scopes(), spread, name))
                .orElse(List.of(Meaning.UNKNOWN));
    }
}
