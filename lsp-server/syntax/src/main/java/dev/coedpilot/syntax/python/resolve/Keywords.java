package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parameter or field that an argument names or fills. */
final class Keywords {
    private static final Pattern IRREGULAR_FIELD = Pattern.compile("ClassVar|(?i:kw_only)|init *=|__init__|__new__");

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

    Optional<Binding> filledBy(Scopes scopes, Node argument) {
        Optional<Node> call = Trees.parent(argument, "argument_list").flatMap(list -> Trees.parent(list, "call"));
        Optional<Node> callee = call.flatMap(each -> each.child("function"));
        if (callee.isEmpty()) {
            return Optional.empty();
        }
        if (argument.is("keyword_argument")) {
            List<Meaning> found = meanings(
                    scopes, argument, argument.child("name").map(Node::text).orElse(""));
            // Of overloads, the last is their implementation.
            return !found.isEmpty()
                            && (found.size() == 1
                                    || boundFunction(scopes, callee.get()).isPresent())
                            && found.get(found.size() - 1) instanceof Symbol symbol
                    ? symbol.bindings().stream().findFirst()
                    : Optional.empty();
        }
        List<Node> arguments = Trees.arguments(call.orElseThrow());
        int index = arguments.indexOf(argument);
        if (index < 0
                || arguments.stream()
                        .limit(index + 1L)
                        .anyMatch(each -> each.text().startsWith("*"))) {
            return Optional.empty();
        }
        Optional<Binding> function = boundFunction(scopes, callee.get());
        return function.isEmpty()
                ? fieldAt(project.inference().typeOf(scopes, callee.get()), index)
                : function.filter(each -> Decorators.keepSignature(project, each))
                        .flatMap(each -> parameterAt(each, index));
    }

    private static Optional<Binding> parameterAt(Binding function, int index) {
        List<Parameter> parameters =
                Signatures.of(function.node()).map(Signature::parameters).orElse(List.of());
        return parameters.stream()
                .filter(Parameter::takesPosition)
                .skip(index)
                .findFirst()
                .or(() -> parameters.stream()
                        .filter(each -> each.passing() == Parameter.Passing.REST)
                        .findFirst())
                .flatMap(each -> function.body().bindings(each.name()).stream().findFirst());
    }

    /** Of a named tuple or dataclass whose fields are all its own, and all taken in their order. */
    private Optional<Binding> fieldAt(List<Type> callee, int index) {
        if (callee.size() != 1
                || !(callee.get(0) instanceof Type.ClassObject object)
                || !takesOnlyFields(object.type())
                || project.classes().order(object.type()).size() > 1
                || IRREGULAR_FIELD.matcher(object.type().node().text()).find()) {
            return Optional.empty();
        }
        return Classes.fields(object.type()).stream().skip(index).findFirst();
    }

    /** The only definition among some, apart from its overloads. */
    private static Optional<Binding> implementation(List<Binding> bindings) {
        List<Binding> all = bindings.stream()
                .filter(each -> !Trees.hasDecorator(each.node(), "overload"))
                .toList();
        return all.size() == 1 ? Optional.of(all.get(0)).filter(Binding::isDefinition) : Optional.empty();
    }

    /** The one function that a callee runs, unless its receiver is among the arguments. */
    private Optional<Binding> boundFunction(Scopes scopes, Node callee) {
        List<Type> types = project.inference().typeOf(scopes, callee);
        if (types.size() == 1 && types.get(0) instanceof Type.ClassObject object) {
            return project.classes()
                    .constructor(object.type())
                    .flatMap(constructor -> implementation(constructor.bindings()));
        }
        List<Binding> routines = types.stream()
                .flatMap(type -> type instanceof Type.Routine routine ? Stream.of(routine.binding()) : Stream.empty())
                .toList();
        Optional<Binding> only = implementation(routines);
        if (routines.size() < types.size() || only.isEmpty()) {
            return Optional.empty();
        }
        Node function = only.get().node();
        boolean isBound = Signatures.receiver(function).isEmpty()
                || Variables.takesClass(function)
                || callee.child("object")
                        .filter(object -> project.inference().typeOf(scopes, object).stream()
                                .allMatch(type -> type instanceof Type.Instance || type instanceof Type.Super))
                        .isPresent();
        return isBound ? only : Optional.empty();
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
                .orElseGet(() -> takesOnlyFields(type)
                                && project.classes().members(type, name).isEmpty()
                        ? Meaning.MISSING
                        : Meaning.UNKNOWN);
    }

    private boolean takesOnlyFields(Scope type) {
        List<Node> decorators = Trees.decorators(type.node());
        if (decorators.isEmpty()) {
            return Trees.hasBase(type.node(), "NamedTuple");
        }
        return !project.classes().hasLibraryBase(type)
                && project.classes().order(type).stream()
                        .noneMatch(each ->
                                Trees.arguments(each.node()).stream().anyMatch(base -> base.is("keyword_argument")))
                && decorators.stream()
                        .allMatch(each -> !each.text().contains("init")
                                && project.typeOf(
                                                type.file(),
                                                each.child("function").orElse(each))
                                        .equals(List.of(new Library("dataclasses.dataclass"))));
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
