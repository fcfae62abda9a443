package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A coarse class of types. A value of one never fits where another is expected. */
public enum Sort {
    STRING,
    NUMBER,
    BOOLEAN,
    /** A string, number, boolean or the like, but it is not known which. */
    PRIMITIVE,
    VOID,
    ARRAY,
    /** It requires a member that no array or primitive has. */
    OBJECT,
    /** A function, a map or a set, or one of several sorts, but no array. */
    NO_ARRAY,
    NOT_EVIDENT;

    private static final Pattern OF_ARRAYS = Pattern.compile("""
            length|at|push|pop|(un)?shift|slice|splice|concat|join|reverse|sort|to[A-Z]\\w+|with|fill|copyWithin|keys|values
            |entries|includes|(lastI|i)ndexOf|find\\w*|filter|map|flat(Map)?|forEach|some|every|reduce(Right)?
            """, Pattern.COMMENTS);
    private static final Pattern OF_PRIMITIVES = Pattern.compile("""
            length|at|to[A-Z]\\w+|char\\w*At|codePointAt|concat|includes|(lastI|i)ndexOf|(starts|ends)With|localeCompare|normalize
            |match(All)?|search|replace(All)?|pad(Start|End)|repeat|slice|split|substr(ing)?|trim\\w*|isWellFormed|description
            """, Pattern.COMMENTS);

    public boolean differsFrom(Sort other) {
        return !includes(other) && !other.includes(this);
    }

    /** Whether all values of another sort are of this one. */
    public boolean includes(Sort other) {
        return switch (this) {
            case NOT_EVIDENT -> true;
            case NO_ARRAY -> other != ARRAY && other != NOT_EVIDENT;
            case PRIMITIVE -> other == this || other == STRING || other == NUMBER || other == BOOLEAN;
            default -> other == this;
        };
    }

    /** Whether none of its values has a member. */
    public boolean lacks(String member) {
        return switch (this) {
            case OBJECT, NO_ARRAY, NOT_EVIDENT -> false;
            case VOID -> true;
            default ->
                !Builtins.isUniversal(member)
                        && !(this == ARRAY ? OF_ARRAYS : OF_PRIMITIVES)
                                .matcher(member)
                                .matches();
        };
    }

    static Sort of(Project project, Type type) {
        // Resolving makes all primitives one, so they are told apart as they are written.
        if (type instanceof Type.Written written && written.syntax().is("predefined_type")) {
            return switch (written.syntax().text()) {
                case "string" -> STRING;
                case "number" -> NUMBER;
                case "boolean" -> BOOLEAN;
                case "void" -> VOID;
                default -> NOT_EVIDENT;
            };
        }
        Set<Sort> sorts = project.types.alternatives(type).parts().stream()
                .map(part -> ofResolved(project, part))
                .collect(Collectors.toSet());
        if (sorts.size() <= 1) {
            return sorts.stream().findFirst().orElse(NOT_EVIDENT);
        }
        return Stream.of(PRIMITIVE, NO_ARRAY)
                .filter(wide -> sorts.stream().allMatch(wide::includes))
                .findFirst()
                .orElse(NOT_EVIDENT);
    }

    private static Sort ofResolved(Project project, Type type) {
        if (type instanceof Type.Literal literal) {
            String text = literal.text();
            return text.startsWith("\"")
                    ? STRING
                    : text.matches("true|false") ? BOOLEAN : text.matches("[\\d._]+") ? NUMBER : NOT_EVIDENT;
        }
        if (type instanceof Type.Tuple || project.types.builtInName(type).equals("Array")) {
            return ARRAY;
        }
        if (type == Type.Plain.PRIMITIVE) {
            return PRIMITIVE;
        }
        if (project.types.builtInName(type).matches("Set|Map|WeakMap")
                || (type instanceof Type.Value value && value.nodes().stream().allMatch(Nodes::isFunction))) {
            return NO_ARRAY;
        }
        // What extends an array, a primitive or a library's type may have this member.
        return requiresOwnMember(project, type)
                        && project.members.of(type, "reduceRight").isMissing()
                ? OBJECT
                : NOT_EVIDENT;
    }

    private static boolean requiresOwnMember(Project project, Type resolved) {
        Predicate<Type> inPart =
                part -> project.bounded(false, () -> requiresOwnMember(project, project.types.resolve(part)));
        if (resolved instanceof Type.Intersection all) {
            return all.parts().stream().anyMatch(inPart);
        }
        if (resolved instanceof Type.Instance instance) {
            return instance.declarations().stream()
                    .filter(each -> !project.isBuiltIn(each))
                    .anyMatch(each -> listsOwnMember(Members.bodyOf(each))
                            || project.members.basesOf(each, instance.given(), /* withInterfaces= */ false).stream()
                                    .anyMatch(inPart));
        }
        return resolved instanceof Type.Value value
                && value.nodes().stream().anyMatch(each -> each.is("object") && listsOwnMember(each));
    }

    private static boolean listsOwnMember(Node body) {
        return body.parts().stream()
                .filter(entry -> !holds(entry, "?", "static")
                        && !entry.is("index_signature")
                        && nameOf(entry).isName())
                .anyMatch(entry -> ARRAY.lacks(nameOf(entry).text())
                        && STRING.lacks(nameOf(entry).text()));
    }
}
