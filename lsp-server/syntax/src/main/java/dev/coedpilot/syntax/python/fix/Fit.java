package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.resolve.Type.Foreign;
import dev.coedpilot.syntax.python.resolve.Type.Instance;
import dev.coedpilot.syntax.python.resolve.Type.Shape;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Tells which types surely cannot stand where others are needed. Whatever is not known fits. */
record Fit(Project project) {
    /** A union leaves out {@code None}, so this stands only for a result that is nothing else. */
    static final List<Type> NONE = Foreign.of("None", List.of());

    static final List<Type> COROUTINE = Foreign.of("coroutine", List.of());
    static final String CONTAINERS = "list|tuple|dict|set";
    static final String NUMBERS = "int|float|bool";

    private static final String NUMBER_MEMBERS =
            "as_integer_ratio|bit_.*|conjugate|denominator|from.*|hex|imag|is_integer|numerator|real|to_bytes";
    private static final String TEXT_MEMBERS = "is[a-z]+|[lr]?(strip|just|split|find|index|partition)|capitalize|center"
            + "|.*(case|fold|with|fix|trans|translate|tabs|lines)|count|join|lower|upper|replace|title|zfill";
    private static final Map<String, String> MEMBERS = Map.ofEntries(
            Map.entry("list", "append|clear|copy|count|extend|index|insert|pop|remove|reverse|sort"),
            Map.entry("tuple", "count|index"),
            Map.entry("dict", "clear|copy|fromkeys|get|items|keys|pop|popitem|setdefault|update|values"),
            Map.entry(
                    "set",
                    "add|clear|copy|discard|is(subset|superset|disjoint)|pop|remove|union"
                            + "|.*(update|difference|intersection)"),
            Map.entry("str", TEXT_MEMBERS + "|encode|format(_map)?"),
            Map.entry("bytes", TEXT_MEMBERS + "|decode|(from)?hex"),
            Map.entry("int", NUMBER_MEMBERS),
            Map.entry("float", NUMBER_MEMBERS),
            Map.entry("bool", NUMBER_MEMBERS),
            Map.entry("coroutine", "close|send|throw|cr_.*"),
            Map.entry("None", ""));

    /** Classes of the standard library that are no aliases, protocols or bases of built-in ones. */
    private static final String STANDARD_CLASSES = "builtins\\.\\w*(Error|Exception)|typing\\.(\\w*IO|Pattern|Match)"
            + "|(argparse|datetime|decimal|email|http|io|ipaddress|logging|os|pathlib|re|socket|ssl|threading|uuid)"
            + "\\.(\\w+\\.)*[^_]\\w*";

    /** Whether all of some types, and at least one, are built-in classes that a pattern names. */
    static boolean are(List<Type> types, String names) {
        return all(types, foreign -> foreign.is(names));
    }

    static boolean all(List<Type> types, Predicate<Foreign> test) {
        return !types.isEmpty() && types.stream().allMatch(type -> type instanceof Foreign each && test.test(each));
    }

    /** Whether they are strings, numbers, dates or the like, which do not compute with a container. */
    static boolean areSingle(List<Type> types) {
        return all(types, type -> type.shape() == Shape.PLAIN || type.is(STANDARD_CLASSES));
    }

    static boolean lack(List<Type> types, String member) {
        return !Trees.isDunder(member) && all(types, type -> !member.matches(MEMBERS.getOrDefault(type.name(), ".*")));
    }

    boolean refuses(List<Type> expected, List<Type> given) {
        return !expected.isEmpty()
                && !given.isEmpty()
                && expected.stream().allMatch(option -> given.stream().allMatch(type -> refuses(option, type)));
    }

    private boolean refuses(Type expected, Type given) {
        if (given instanceof Instance object) {
            return refusesObject(expected, object.type());
        }
        if (!(given instanceof Foreign value) || !isTelling(value)) {
            return false;
        }
        if (expected instanceof Instance object) {
            Scope type = object.type();
            if (Trees.hasBase(type.node(), "Protocol")) {
                return type.names().stream().anyMatch(member -> lacksForProtocol(value, member));
            }
            // A class with a library's base may be a typed dictionary.
            return value.shape() != Shape.CALLABLE
                    && (value.shape() != Shape.MAPPING || !project.classes().hasLibraryBase(type));
        }
        return expected instanceof Foreign needed
                ? refuses(needed, value)
                : expected instanceof Type.ClassObject && value.shape() != Shape.CALLABLE;
    }

    /** A library's name may be that of an alias for anything. */
    private static boolean isTelling(Foreign type) {
        return type.shape() != Shape.HOLDER && (type.shape() != Shape.OTHER || type.is("coroutine"));
    }

    private static boolean lacksForProtocol(Foreign value, String member) {
        // Python's own special names are single words.
        boolean isCustom = member.matches("__\\w+_\\w+__") && !member.matches("__(class|init|reduce|match)_.*");
        return lack(List.of(value), isCustom ? member.substring(1) : member);
    }

    private boolean refuses(Foreign expected, Foreign given) {
        if (given.shape() == Shape.CALLABLE) {
            return expected.shape() == Shape.CALLABLE
                    ? refuses(expected.argument(0), given.argument(0))
                    : expected.shape() == Shape.PLAIN;
        }
        if (given.is("coroutine")) {
            return expected.shape() != Shape.OTHER || expected.is(STANDARD_CLASSES);
        }
        return switch (expected.shape()) {
            case PLAIN ->
                given.shape() != Shape.PLAIN
                        || (expected.is("str") && given.is("bytes|" + NUMBERS))
                        || (expected.is("bytes|" + NUMBERS) && given.is("str"));
            case CALLABLE, HOLDER -> true;
            case OTHER ->
                expected.is(STANDARD_CLASSES)
                        || (given.is(CONTAINERS) && given.elements().equals(List.of(expected)));
            case MAPPING ->
                given.shape() != Shape.MAPPING
                        || refuses(expected.argument(0), given.argument(0))
                        || refuses(expected.argument(1), given.argument(1));
            case SERIES, TUPLE -> refusesAsSeries(expected, given);
        };
    }

    private boolean refusesAsSeries(Foreign expected, Foreign given) {
        if (given.is(NUMBERS)
                || (expected.is(CONTAINERS) && (given.shape() == Shape.PLAIN || given.is("generator|iterator")))
                || (expected.is(CONTAINERS + "|deque|frozenset|(async)?(iterator|generator)|asynciterable")
                        && given.is(CONTAINERS + "|str|bytes")
                        && !given.is(expected.name()))) {
            return true;
        }
        if (given.shape() != Shape.TUPLE) {
            return refuses(expected.elements(), given.elements());
        }
        int length = given.arguments().size();
        return expected.shape() == Shape.TUPLE
                ? expected.arguments().size() != length
                        || IntStream.range(0, length).anyMatch(at -> refuses(expected.argument(at), given.argument(at)))
                : given.arguments().stream().anyMatch(item -> refuses(expected.elements(), item));
    }

    private boolean refusesObject(Type expected, Scope given) {
        if (project.classes().hasLibraryBase(given) || Trees.hasBase(given.node(), "Protocol")) {
            return false;
        }
        if (expected instanceof Instance object) {
            // A test that is not followed may have shown a value to be of a subclass.
            return !Trees.hasBase(object.type().node(), "Protocol")
                    && project.classes().descendants(given).stream()
                            .noneMatch(type -> project.classes().order(type).contains(object.type()));
        }
        return expected instanceof Foreign needed && (needed.shape() == Shape.PLAIN || needed.is(CONTAINERS));
    }
}
