package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.regex.Pattern;

/** A class of values so broad that one of another can never stand for it. */
public enum Sort {
    /** A string or a number. */
    SCALAR,
    /** A built-in list, set, tuple or dictionary. */
    CONTAINER,
    /** Of a class that is the project's alone. */
    OBJECT,
    /** Any other, or several, or not known. */
    OPEN;

    private static final Pattern CONCRETE = Pattern.compile("(?is)(\\w+\\.)?(list|set|tuple|dict)(\\[.*])?");

    public static Sort ofValue(Project project, SourceFile file, Node expression) {
        return of(project, project.inference().typeOf(project.scopes(file), expression));
    }

    /** An {@code Iterable} may be a string or an object too. */
    public static Sort ofAnnotation(Project project, SourceFile file, Node annotation) {
        Sort sort = of(project, Annotations.read(project, project.scopes(file), annotation));
        boolean isConcrete = CONCRETE.matcher(annotation.text()).matches()
                && !Trees.bare(annotation).is("union_type", "binary_operator");
        return sort == CONTAINER && !isConcrete ? OPEN : sort;
    }

    private static Sort of(Project project, List<Type> types) {
        List<Sort> sorts =
                types.stream().map(type -> of(project, type)).distinct().toList();
        return sorts.size() == 1 ? sorts.get(0) : OPEN;
    }

    private static Sort of(Project project, Type type) {
        if (type instanceof Type.Foreign foreign) {
            return switch (foreign.shape()) {
                case PLAIN -> SCALAR;
                case SERIES, TUPLE, MAPPING -> CONTAINER;
                case CALLABLE, HOLDER, OTHER -> OPEN;
            };
        }
        return type instanceof Type.Instance instance
                        && !project.classes().hasLibraryBase(instance.type())
                        && !Trees.hasBase(instance.type().node(), "Protocol")
                ? OBJECT
                : OPEN;
    }

    public boolean excludes(Sort other) {
        return this != other && this != OPEN && other != OPEN;
    }
}
