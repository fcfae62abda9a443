package dev.coedpilot.syntax.ecmascript.resolve;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;

import dev.coedpilot.engine.syntax.Node;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A coarse class of types. A value of one never fits where another is expected. */
public enum Sort {
    STRING,
    NUMBER,
    BOOLEAN,
    VOID,
    ARRAY,
    /** It requires a member that no array or primitive has. */
    OBJECT,
    NOT_EVIDENT;

    private static final Pattern OF_ARRAYS = Pattern.compile("""
            length|at|push|pop|(un)?shift|slice|splice|concat|join|reverse|sort|to[A-Z]\\w+|with|fill|copyWithin|keys|values
            |entries|includes|(lastI|i)ndexOf|find\\w*|filter|map|flat(Map)?|forEach|some|every|reduce(Right)?
            """, Pattern.COMMENTS);
    private static final Pattern OF_PRIMITIVES = Pattern.compile("""
            length|at|to[A-Z]\\w+|char\\w*At|codePointAt|concat|includes|(lastI|i)ndexOf|(starts|ends)With|localeCompare|normalize
            |match(All)?|search|replace(All)?|pad(Start|End)|repeat|slice|split|substr(ing)?|trim\\w*|isWellFormed
            """, Pattern.COMMENTS);

    public boolean differsFrom(Sort other) {
        return this != NOT_EVIDENT && other != NOT_EVIDENT && this != other;
    }

    /** Where nothing is expected back, anything may be returned. */
    public boolean refuses(Sort given) {
        return this != VOID && differsFrom(given);
    }

    /** Whether none of its values has a member. */
    public boolean lacks(String member) {
        return switch (this) {
            case OBJECT, NOT_EVIDENT -> false;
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
        return sorts.size() == 1 ? sorts.iterator().next() : NOT_EVIDENT;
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
        Stream<Node> bodies = type instanceof Type.Instance instance
                ? instance.declarations().stream()
                        .filter(each -> !project.isBuiltIn(each))
                        .map(Members::bodyOf)
                : type instanceof Type.Value value
                        ? value.nodes().stream().filter(each -> each.is("object"))
                        : Stream.empty();
        boolean hasOwnMember = bodies.flatMap(body -> body.parts().stream())
                .filter(entry -> !holds(entry, "?", "static")
                        && !entry.is("index_signature")
                        && nameOf(entry).isName())
                .anyMatch(entry -> ARRAY.lacks(nameOf(entry).text())
                        && STRING.lacks(nameOf(entry).text()));
        return hasOwnMember && project.members.of(type, "length").isMissing() ? OBJECT : NOT_EVIDENT;
    }
}
