package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.FOREIGN;
import static dev.coedpilot.syntax.ecmascript.resolve.Type.Plain.UNKNOWN;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isRequired;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.resolve.Assignability.Refusal;
import dev.coedpilot.syntax.ecmascript.resolve.Invocations.Callable;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.List;
import java.util.stream.IntStream;

/** Tells where a value surely does not fit. Where the types are not evident, it fits. */
public final class Misfits {
    private final Project project;

    Misfits(Project project) {
        this.project = project;
    }

    /** Whether the place of a value expects something else, or does with it what cannot be done. */
    public boolean isBroken(Node value) {
        return refusalAt(value).isSure()
                || missesParameter(value)
                || new Operations(project).refuse(value, casesOf(value))
                || new Absence(project).isOverlooked(value);
    }

    /** Whether the place of a value refuses it on account of a member. */
    public boolean isRefusedFor(Node value, String member) {
        return refusalAt(value).members().contains(member);
    }

    /** Whether a value that a function returns, or a {@code return} without one, goes against its declared type. */
    public boolean isWrongResult(Node value) {
        Node function = closest(value, Nodes::isFunction);
        Type declared = new Type.Written(resultType(function));
        Type given = project.inference.typeOf(value);
        if (Assignability.isVoid(declared)) {
            return Sort.of(project, holds(function, "async") ? project.types.awaited(given) : given)
                    != Sort.NOT_EVIDENT;
        }
        if (value.is("null", "undefined", "return_statement")) {
            return project.paths.checksNulls(project.indexOf(value).file().path())
                    && !project.assignability.admitsNothing(declared);
        }
        return refusalAt(value).isSure() || missesParameter(value);
    }

    /** A type parameter without a constraint could be anything, so no list or promise is one. */
    private boolean missesParameter(Node value) {
        Node function = returnerOf(value);
        Sort sort = Sort.of(project, project.inference.typeOf(value));
        return isOpenParameter(new Type.Written(resultType(function)), value)
                && bare(value).is("call_expression", "array")
                && (sort == Sort.ARRAY || (sort == Sort.PROMISE && !holds(function, "async")));
    }

    /** Whether a function that must return something surely may reach its end. */
    public boolean fallsThrough(Node function) {
        Node body = child(function, "body");
        Node last = part(body, body.parts().size() - 1);
        Node call = last.is("expression_statement") && part(last, 0).is("call_expression") ? part(last, 0) : NONE;
        List<Callable> called = exists(call) ? project.invocations.candidatesFor(call) : List.of();
        boolean goesOn = exists(call)
                ? !called.isEmpty()
                        && called.stream()
                                .noneMatch(each -> returnType(each.function()).hasText("never")
                                        || returnType(each.function()).is("asserts"))
                : last.is("expression_statement", "lexical_declaration")
                        || (last.is("if_statement") && !holds(last, "else_clause"));
        return body.is("statement_block")
                && goesOn
                && !holds(function, "*")
                && (returnedBy(function).isEmpty()
                        || project.paths.checksNulls(
                                project.indexOf(function).file().path()))
                && !project.assignability.admitsNothing(new Type.Written(resultType(function)));
    }

    /** As it is written, or of an async function what it promises. */
    public static Node resultType(Node function) {
        Node type = returnType(function);
        return holds(function, "async") && lastName(type).hasText("Promise")
                ? part(child(type, "type_arguments"), 0)
                : type;
    }

    /** Whether it is a type parameter that holds at a place, and promises no member. */
    private boolean isOpenParameter(Type type, Node place) {
        if (!(project.types.unaliased(type) instanceof Type.Variable variable)
                || !parent(variable.declaration()).is("type_parameter")) {
            return false;
        }
        Node constraint = part(child(parent(variable.declaration()), "constraint"), 0);
        return (!exists(constraint) || constraint.hasText("object"))
                && Binding.at(variable.declaration())
                        .filter(each -> each.scope().span().contains(place.span()))
                        .isPresent();
    }

    /** Whether no more is known of a reference than that it is there. */
    private boolean isBare(Node value, Type type) {
        return value.is("identifier", "member_expression")
                && ((type instanceof Type.Written written && written.syntax().hasText("object"))
                        || isOpenParameter(type, value))
                && !project.narrowing.isGuarded(value);
    }

    /** Whether two members of a family no longer fit each other: one must stand in for the other, and cannot. */
    public boolean areAtOdds(Declaration one, Declaration other) {
        return failsToFill(one, other) || failsToFill(other, one);
    }

    public boolean overrides(Declaration member, Declaration other) {
        project.index(member.file());
        project.index(other.file());
        return project.members.allInheritedBy(member.nameNode()).contains(other.nameNode());
    }

    private boolean failsToFill(Declaration member, Declaration required) {
        boolean fills = overrides(member, required) || (!isOfInterface(member) && isOfInterface(required));
        return fills
                && project.assignability.of(typeOf(member), typeOf(required)).isSure();
    }

    private static boolean isOfInterface(Declaration member) {
        return parent(member.node()).is("interface_body", "object_type");
    }

    private Type typeOf(Declaration member) {
        return project.inference.typeOfDeclared(List.of(member.nameNode()));
    }

    /** Types that a value surely may have. Where a condition may have ruled some out, they stay together as one. */
    private List<Type> casesOf(Node value) {
        Node inner = bare(value);
        Type type = project.inference.typeOf(value);
        if (inner.is("identifier", "shorthand_property_identifier", "member_expression", "this")
                && project.narrowing.isTested(inner)) {
            return List.of();
        }
        if (isBare(inner, type)) {
            return List.of(Type.Plain.BARE);
        }
        Type.Union union = project.types.alternatives(type);
        // A part that is not evident may be `any`, which swallows the others.
        return union.isExact()
                        && union.parts().size() > 1
                        && union.parts().stream().noneMatch(part -> part == UNKNOWN || part == FOREIGN)
                        && isNeverNarrowed(inner)
                ? union.parts()
                : List.of(type);
    }

    private boolean isNeverNarrowed(Node value) {
        if (value.is("await_expression")) {
            return isNeverNarrowed(bare(part(value, 0)));
        }
        if (value.is("identifier")) {
            return !project.narrowing.isGuarded(value)
                    && project.names.lookUp(value, value.text(), Binding.Space.VALUE).stream()
                            .anyMatch(variable -> holds(parent(variable.declarer()), "const")
                                    && !exists(annotation(variable.declarer()))
                                    && !bare(child(variable.declarer(), "value"))
                                            .is("identifier", "member_expression"));
        }
        // The type of a generic call is only approximate.
        return value.is("call_expression")
                && project.invocations.candidatesFor(value).stream()
                        .allMatch(each -> !project.isBuiltIn(each.function())
                                && WrittenTypes.typeParametersOf(each.generic()).isEmpty());
    }

    private Refusal refusalAt(Node value) {
        if (value.is("property_identifier")) {
            Type own = project.inference.typeOfDeclared(List.of(value));
            return Assignability.first(project.members.inheritedBy(value).stream()
                    .map(inherited ->
                            project.assignability.of(own, inherited.type().get())));
        }
        Node around = parent(value);
        if (around.is("as_expression") && !holds(around, "const")) {
            return Refusal.when(isWrongCast(value));
        }
        Type expected = bare(value).is("object") ? project.demands.ofLiteral(bare(value)) : project.demands.of(value);
        Node function = returnerOf(value);
        return Assignability.first(casesOf(value).stream()
                .map(given -> Assignability.isVoid(given)
                        // What a function is expected to return has lost the void of a union.
                        ? Refusal.when(!exists(function) && !project.assignability.admitsNothing(expected))
                        : project.assignability.of(
                                holds(function, "async") ? project.types.awaited(given) : given, expected)));
    }

    private boolean isWrongCast(Node value) {
        Type given = project.inference.typeOf(value);
        Type named = project.expectations.of(value);
        return Sort.of(project, given).differsFrom(Sort.of(project, named))
                && project.assignability.areDisjoint(given, named);
    }

    /** The function whose result a value is, or may be. */
    private static Node returnerOf(Node value) {
        Node whole = wrapped(value);
        while (parent(whole).is("ternary_expression", "binary_expression")) {
            whole = wrapped(parent(whole));
        }
        return parent(whole).is("return_statement", "arrow_function") ? closest(whole, Nodes::isFunction) : NONE;
    }

    /** Whether a function cannot be called in the way that its place calls it. */
    public boolean isWrongCallback(Node reference) {
        List<Callable> own = project.invocations.signaturesOf(project.inference.typeOf(reference), /* isNew= */ false);
        List<Type> expected =
                project.types.alternatives(project.expectations.of(reference)).parts();
        return own.size() == 1
                && !expected.isEmpty()
                && expected.stream()
                        .map(type -> project.invocations.signaturesOf(type, /* isNew= */ false))
                        .allMatch(calls ->
                                !calls.isEmpty() && calls.stream().allMatch(call -> refuses(own.get(0), call)));
    }

    private boolean refuses(Callable function, Callable call) {
        List<Node> taken = parametersOf(function.function());
        List<Node> passed = parametersOf(call.function());
        // A call that is inferred from another function may pass more than that one takes.
        if (exists(child(call.function(), "body")) || passed.stream().anyMatch(Nodes::isRest)) {
            return false;
        }
        return IntStream.range(0, taken.size())
                .anyMatch(index -> index >= passed.size()
                        ? isRequired(taken.get(index))
                        : project.assignability.areDisjoint(
                                project.invocations.parameterType(call, index),
                                project.invocations.parameterType(function, index)));
    }
}
