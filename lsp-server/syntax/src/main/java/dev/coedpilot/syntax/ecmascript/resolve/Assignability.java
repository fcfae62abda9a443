package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.FOREIGN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isClass;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isConstructor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.resolve.Invocations.Callable;
import dev.coedpilot.syntax.ecmascript.scopes.Builtins;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares types by their structure. It answers only where a value of one is surely none of the other. */
final class Assignability {
    /** Through how many members, elements and results it looks. */
    private static final int DEEPEST = 4;

    private final Project project;
    private final Map<List<Object>, Refusal> ofDeclared = new HashMap<>();

    /** @param members those on the way to what does not fit */
    record Refusal(boolean isSure, Set<String> members) {
        static final Refusal NONE = new Refusal(false, Set.of());
        static final Refusal WHOLE = new Refusal(true, Set.of());

        static Refusal when(boolean isSure) {
            return isSure ? WHOLE : NONE;
        }

        Refusal and(Refusal other) {
            return isSure && other.isSure
                    ? new Refusal(
                            true,
                            Stream.concat(members.stream(), other.members.stream())
                                    .collect(Collectors.toSet()))
                    : NONE;
        }

        Refusal in(String member) {
            return and(new Refusal(true, Set.of(member)));
        }
    }

    Assignability(Project project) {
        this.project = project;
    }

    /** Of a value that may be any one of its type's alternatives. */
    Refusal of(Type given, Type expected) {
        return of(given, expected, DEEPEST);
    }

    /** Casts, comparisons and the parameters of methods need to fit in one direction only. */
    boolean areDisjoint(Type one, Type other) {
        return of(one, other, 1).isSure() && of(other, one, 1).isSure();
    }

    private Refusal of(Type given, Type expected, int depth) {
        return project.bounded(Refusal.NONE, () -> {
            List<Type> wanted = project.types.alternatives(expected).parts();
            List<Type> offered = wanted.isEmpty() || wanted.contains(UNKNOWN)
                    ? List.of()
                    : project.types.alternatives(given).parts();
            Refusal all = Refusal.when(!offered.isEmpty());
            for (Type one : offered) {
                for (Type other : wanted) {
                    all = all.isSure() ? all.and(ofResolved(one, other, depth)) : all;
                }
            }
            return all;
        });
    }

    private Refusal ofResolved(Type given, Type expected, int depth) {
        if (given == UNKNOWN || given == FOREIGN) {
            return Refusal.NONE;
        }
        if (isClassValue(given) && isClassValue(expected)) {
            return depth == 0
                    ? Refusal.NONE
                    : of(
                            project.invocations.resultOf(given, /* isNew= */ true),
                            project.invocations.resultOf(expected, /* isNew= */ true),
                            depth - 1);
        }
        if (expected instanceof Type.Intersection all) {
            return all.parts().contains(UNKNOWN)
                    ? Refusal.NONE
                    : first(all.parts().stream().map(part -> of(given, part, depth)));
        }
        Sort has = Sort.of(project, given);
        Sort needs = Sort.of(project, expected);
        return switch (needs) {
            case STRING, NUMBER, BOOLEAN, PRIMITIVE -> Refusal.when(has.differsFrom(needs));
            case PLATFORM, COLLECTION ->
                Refusal.when(has.differsFrom(needs) && has != Sort.OBJECT && has != Sort.PLATFORM);
            case ARRAY ->
                has == Sort.ARRAY && depth > 0
                        ? ofArrays(given, expected, depth - 1)
                        : Refusal.when(has.differsFrom(needs));
            case PROMISE ->
                has == Sort.PROMISE && depth > 0
                        ? of(project.types.awaited(given), project.types.awaited(expected), depth - 1)
                        : Refusal.when(has.differsFrom(needs) && (has != Sort.OBJECT || lacks(given, "then")));
            case FUNCTION ->
                has != Sort.FUNCTION
                        ? Refusal.when(has.differsFrom(needs))
                        : first(Stream.of(ofFunctions(given, expected, depth), ofObjects(given, expected, depth)));
            case OBJECT, NOT_EVIDENT -> ofObjects(given, expected, depth);
        };
    }

    private static boolean isClassValue(Type type) {
        return type instanceof Type.Value value
                && value.nodes().stream().anyMatch(each -> isClass(each) || each.is("constructor_type"));
    }

    static Refusal first(Stream<Refusal> refusals) {
        return refusals.filter(Refusal::isSure).findFirst().orElse(Refusal.NONE);
    }

    private Refusal ofArrays(Type given, Type expected, int depth) {
        if (!(expected instanceof Type.Tuple wanted)) {
            Type element = project.types.elementOf(expected, -1);
            return given instanceof Type.Tuple tuple
                    ? first(tuple.parts().stream().map(part -> of(part, element, depth)))
                    : of(project.types.elementOf(given, -1), element, depth);
        }
        if (given instanceof Type.Tuple tuple) {
            return first(IntStream.range(
                            0, Math.min(tuple.parts().size(), wanted.parts().size()))
                    .mapToObj(
                            index -> of(tuple.parts().get(index), wanted.parts().get(index), depth)));
        }
        // An array that is not written as one may be a literal, which becomes a tuple where one is expected.
        return Refusal.when(WrittenTypes.argument(given, 0) instanceof Type.Written element
                && !project.isBuiltIn(element.syntax()));
    }

    private Refusal ofFunctions(Type given, Type expected, int depth) {
        List<Callable> own = project.invocations.signaturesOf(given, /* isNew= */ false);
        return own.size() != 1 || depth == 0
                ? Refusal.NONE
                : first(project.invocations.signaturesOf(expected, /* isNew= */ false).stream()
                        .map(call -> {
                            Type result = project.invocations.resultOf(own.get(0));
                            Type wanted = project.invocations.resultOf(call);
                            // Anything may be returned where nothing is expected back.
                            return isVoid(result)
                                    ? Refusal.when(!admitsNothing(wanted))
                                    : of(result, wanted, depth - 1);
                        }));
    }

    private Refusal ofObjects(Type given, Type expected, int depth) {
        if (!(expected instanceof Type.Instance wanted)
                || project.isBuiltIn(wanted.declarations().get(0))) {
            return Refusal.NONE;
        }
        if (!(given instanceof Type.Instance instance)) {
            return ofMembers(given, wanted, depth);
        }
        if (instance.declarations().equals(wanted.declarations())) {
            // Whether a type argument may be wider or narrower is not worked out, but it must be one of the two.
            return depth == 0
                    ? Refusal.NONE
                    : first(IntStream.range(
                                    0,
                                    WrittenTypes.typeParametersOf(
                                                    wanted.declarations().get(0))
                                            .size())
                            .mapToObj(index -> {
                                Type own = WrittenTypes.argument(instance, index);
                                Type other = WrittenTypes.argument(wanted, index);
                                return of(own, other, depth - 1).and(of(other, own, depth - 1));
                            }));
        }
        boolean isFixed = Stream.of(instance, wanted)
                .map(each -> each.declarations().get(0))
                .allMatch(each -> !each.is("object_type")
                        && WrittenTypes.typeParametersOf(each).isEmpty());
        return isFixed
                ? project.remembered(
                        ofDeclared,
                        List.of(instance.declarations(), wanted.declarations(), depth),
                        Refusal.NONE,
                        () -> ofMembers(given, wanted, depth))
                : ofMembers(given, wanted, depth);
    }

    private Refusal ofMembers(Type given, Type.Instance expected, int depth) {
        for (Node entry : entriesOf(expected)) {
            String name = nameOf(entry).text();
            Meaning own = project.members.of(given, name);
            Meaning wanted = project.members.of(expected, name);
            if (!wanted.names().contains(nameOf(entry))) {
                continue;
            }
            Refusal refusal = own.names().isEmpty()
                    ? Refusal.when(!holds(entry, "?") && lacks(given, name))
                    : depth == 0 || own.names().equals(wanted.names())
                            ? Refusal.NONE
                            : of(own.type().get(), wanted.type().get(), depth - 1);
            if (refusal.isSure()) {
                return refusal.in(name);
            }
        }
        return Refusal.NONE;
    }

    /** Its own and its inherited members, as far as they are written out. */
    private List<Node> entriesOf(Type.Instance type) {
        List<Node> entries = new ArrayList<>();
        for (Node declaration : type.declarations()) {
            if (project.isBuiltIn(declaration)) {
                continue;
            }
            Members.bodyOf(declaration).parts().stream()
                    .filter(entry -> nameOf(entry).isName()
                            && !entry.is("index_signature")
                            && !holds(entry, "static")
                            && !isConstructor(entry))
                    .forEach(entries::add);
            for (Type base : project.members.basesOf(declaration, type.given(), /* withInterfaces= */ false)) {
                if (project.types.resolve(base) instanceof Type.Instance inherited) {
                    entries.addAll(project.bounded(List.of(), () -> entriesOf(inherited)));
                }
            }
        }
        return entries;
    }

    /** Whether no value of a resolved type has a member. */
    boolean lacks(Type type, String member) {
        Meaning meaning = project.members.of(type, member);
        if (!meaning.names().isEmpty() || Builtins.isUniversal(member)) {
            return false;
        }
        Sort sort = Sort.of(project, type);
        if (sort == Sort.FUNCTION
                && type instanceof Type.Value function
                && EcmaResolver.isAssignedAsMember(
                        project.indexOf(function.nodes().get(0)).file(), member, ".*")) {
            return false;
        }
        // A project may add to the platform's types.
        return meaning.isMissing()
                || (sort.lacks(member)
                        && Stream.of("Array", "String", "Number", "Promise", "Map", "Set", "Object")
                                .flatMap(name -> project.names.globals(name).stream())
                                .allMatch(global -> project.members
                                        .ownNames(global.declarer(), member)
                                        .isEmpty()));
    }

    static boolean isVoid(Type type) {
        return type instanceof Type.Written written && written.syntax().hasText("void");
    }

    /** Whether it may allow null, undefined or void. */
    boolean admitsNothing(Type type) {
        Type resolved = project.types.resolve(type);
        return resolved instanceof Type.Union union
                ? project.bounded(true, () -> union.parts().stream().anyMatch(this::admitsNothing))
                : Sort.of(project, resolved) == Sort.NOT_EVIDENT;
    }
}
