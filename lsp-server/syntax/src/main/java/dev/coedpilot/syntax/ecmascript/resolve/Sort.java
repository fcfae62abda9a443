package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.ofType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.scopes.Builtins;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A coarse class of types. */
enum Sort {
    STRING,
    NUMBER,
    BOOLEAN,
    /** A string, number, boolean or the like, but it is not known which. */
    PRIMITIVE,
    ARRAY,
    PROMISE,
    /** A map or a set. */
    COLLECTION,
    FUNCTION,
    /** An object of the platform that is none of those. */
    PLATFORM,
    /** One of the project's that is none of those. */
    OBJECT,
    NOT_EVIDENT;

    private static final Pattern OF_ARRAYS = Pattern.compile("""
            length|at|push|pop|(un)?shift|slice|splice|concat|join|reverse|sort|to[A-Z]\\w+|with|fill|copyWithin|keys|values
            |entries|includes|(lastI|i)ndexOf|find\\w*|filter|map|flat(Map)?|forEach|some|every|reduce(Right)?
            """, Pattern.COMMENTS);
    private static final Pattern OF_PRIMITIVES = Pattern.compile("""
            length|at|to[A-Z]\\w+|char\\w*At|codePointAt|concat|includes|(lastI|i)ndexOf|(starts|ends)With|localeCompare|normalize
            |match(All)?|search|replace(All)?|pad(Start|End)|repeat|slice|split|substr(ing)?|trim\\w*|isWellFormed|description
            """, Pattern.COMMENTS);

    boolean isPrimitive() {
        return this == STRING || this == NUMBER || this == BOOLEAN || this == PRIMITIVE;
    }

    /** Whether no value is of both. */
    boolean differsFrom(Sort other) {
        return this != other
                && this != NOT_EVIDENT
                && other != NOT_EVIDENT
                && !(isPrimitive() && other.isPrimitive() && (this == PRIMITIVE || other == PRIMITIVE));
    }

    /** Whether the platform gives none of its values a member. */
    boolean lacks(String member) {
        return !Builtins.isUniversal(member)
                && switch (this) {
                    case STRING, NUMBER, BOOLEAN, PRIMITIVE ->
                        !OF_PRIMITIVES.matcher(member).matches();
                    case ARRAY -> !OF_ARRAYS.matcher(member).matches();
                    case PROMISE -> !member.matches("then|catch|finally");
                    case COLLECTION ->
                        !member.matches(
                                "size|has|get\\w*|set|add|delete|clear|keys|values|entries|forEach|union|intersection|\\w*ifference|is\\w+");
                    case FUNCTION, PLATFORM, OBJECT, NOT_EVIDENT -> false;
                };
    }

    /** The one that all of a type's alternatives have. */
    static Sort of(Project project, Type type) {
        List<Sort> sorts = project.bounded(
                List.of(),
                () -> project.types.alternatives(type).parts().stream()
                        .map(part -> ofResolved(project, part))
                        .distinct()
                        .toList());
        return sorts.size() == 1
                ? sorts.get(0)
                : !sorts.isEmpty() && sorts.stream().allMatch(Sort::isPrimitive) ? PRIMITIVE : NOT_EVIDENT;
    }

    private static Sort ofResolved(Project project, Type type) {
        if (type instanceof Type.Literal literal) {
            return ofResolved(project, literal.widened());
        }
        if (type instanceof Type.Plain plain) {
            return switch (plain) {
                case STRING -> STRING;
                case NUMBER -> NUMBER;
                case BOOLEAN -> BOOLEAN;
                case PRIMITIVE -> PRIMITIVE;
                case PLATFORM -> PLATFORM;
                case BARE -> OBJECT;
                case UNKNOWN, FOREIGN, NOTHING -> NOT_EVIDENT;
            };
        }
        if (type instanceof Type.Instance instance) {
            return ofInstance(project, instance);
        }
        if (type instanceof Type.Intersection all) {
            List<Sort> sorts = all.parts().stream()
                    .map(part -> of(project, part))
                    .filter(sort -> sort != OBJECT)
                    .distinct()
                    .toList();
            return sorts.isEmpty() ? OBJECT : sorts.size() == 1 ? sorts.get(0) : NOT_EVIDENT;
        }
        if (type instanceof Type.Filtered filtered) {
            return of(project, filtered.whole()) == OBJECT ? OBJECT : NOT_EVIDENT;
        }
        if (type instanceof Type.Value value) {
            return value.nodes().stream().allMatch(Nodes::isFunction)
                    ? FUNCTION
                    : value.nodes().stream()
                                    .allMatch(each -> each.is("object")
                                            && each.parts().stream()
                                                    .filter(entry -> entry.is("spread_element"))
                                                    .allMatch(spread ->
                                                            of(project, project.inference.typeOf(part(spread, 0)))
                                                                    == OBJECT))
                            ? OBJECT
                            : NOT_EVIDENT;
        }
        return type instanceof Type.Tuple ? ARRAY : NOT_EVIDENT;
    }

    private static Sort ofInstance(Project project, Type.Instance instance) {
        String builtIn = project.types.builtInName(instance);
        if (project.isBuiltIn(instance.declarations().get(0)) && !project.members.isMapped(instance)) {
            return switch (builtIn) {
                case "Array" -> ARRAY;
                case "Promise" -> PROMISE;
                case "Set", "Map", "WeakMap" -> COLLECTION;
                case "RegExp" -> PLATFORM;
                default -> NOT_EVIDENT;
            };
        }
        List<Type> sources = new ArrayList<>();
        for (Node declaration : instance.declarations()) {
            sources.addAll(project.members.basesOf(declaration, instance.given(), /* withInterfaces= */ false));
            for (Node entry : Members.bodyOf(declaration).parts()) {
                if (entry.is("call_signature", "construct_signature")) {
                    return FUNCTION;
                }
                // A mapped type makes an array of an array.
                Node keys = child(ofType(entry, "mapped_type_clause"), "type");
                if (keys.is("index_type_query")) {
                    sources.add(new Type.Written(part(keys, 0), instance.given()));
                }
            }
        }
        return sources.stream().map(source -> of(project, source)).allMatch(sort -> sort == OBJECT || sort == PLATFORM)
                ? OBJECT
                : NOT_EVIDENT;
    }
}
