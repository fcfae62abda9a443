package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files in which a lambda may implement a method. They need name neither it nor its interface. */
final class Lambdas {
    private Lambdas() {}

    static List<String> pathsFor(List<Declaration> methods, Meanings meanings) {
        List<Declaration> interfaces = methods.stream()
                .filter(method -> method.has(Declaration.Trait.ABSTRACT))
                .flatMap(method -> method.owner().stream())
                .filter(Lambdas::mayBeFunctional)
                .toList();
        if (interfaces.isEmpty()) {
            return List.of();
        }
        Set<String> types = Subtypes.of(interfaces, meanings, meanings.semantics()::outerTypes).stream()
                .flatMap(type -> meanings.declaration(type.symbol()).stream())
                .filter(Lambdas::mayBeFunctional)
                .map(Declaration::name)
                .collect(Collectors.toCollection(TreeSet::new));
        interfaces.forEach(type -> types.add(type.name()));
        // A lambda gets its type from a declaration that names the interface, or from a call of one.
        Set<String> names = new TreeSet<>(types);
        for (String type : types) {
            Pattern word = Pattern.compile("\\b" + Pattern.quote(type) + "\\b");
            meanings.pathsWith(type).stream()
                    .flatMap(path -> meanings.file(path).declarations().stream())
                    .filter(each -> !each.isLocal()
                            && typesOf(each).anyMatch(text -> word.matcher(text).find()))
                    .forEach(each -> names.add(each.name()));
        }
        return names.stream()
                .flatMap(name -> meanings.pathsWith(name).stream())
                .distinct()
                .filter(path -> meanings.codebase().snapshot().text(path).lines().stream()
                        .anyMatch(line -> line.contains("->") || line.contains("::")))
                .sorted()
                .toList();
    }

    /** It may have just been given a second method, but those with many were never meant for lambdas. */
    static boolean mayBeFunctional(Declaration type) {
        return type.node().is("interface_declaration")
                && type.file().declarations().stream()
                                .filter(each -> each.has(Declaration.Trait.ABSTRACT)
                                        && each.owner().equals(Optional.of(type)))
                                .count()
                        <= 2;
    }

    private static Stream<String> typesOf(Declaration declaration) {
        return Stream.concat(
                Stream.of(declaration.type()),
                declaration.signature().stream()
                        .flatMap(signature -> Stream.concat(
                                signature.results().stream(),
                                signature.parameters().stream().map(Parameter::type))));
    }
}
