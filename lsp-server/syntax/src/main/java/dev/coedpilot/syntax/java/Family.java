package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.syntax.java.ecj.Inheritance;
import dev.coedpilot.syntax.java.ecj.Inheritance.Link;
import dev.coedpilot.syntax.java.ecj.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The declarations that must change together.
 *
 * @param members with the one that was asked about
 */
record Family(List<Declaration> members, List<Declaration> overridden, boolean isBoundByLibrary) {
    /** The members that the launcher and serialization look up by name. */
    private static final Set<String> REFLECTED = Set.of(
            "serialVersionUID",
            "serialPersistentFields",
            "readObject",
            "writeObject",
            "readObjectNoData",
            "readResolve",
            "writeReplace");

    static Family of(Declaration declaration, Meanings meanings) {
        Declaration start = componentOf(declaration).orElse(declaration);
        if (start.kind() == Kind.CONSTRUCTOR) {
            List<Declaration> canonical =
                    start.owner().map(Family::canonicalConstructors).orElse(List.of());
            return new Family(canonical.contains(start) ? canonical : List.of(start), List.of(), false);
        }
        boolean isVirtual = isComponent(start)
                || (start.kind() == Kind.FUNCTION
                        && !Trees.hasModifier(start.node(), "static")
                        && !Trees.hasModifier(start.node(), "private"));
        if (!isVirtual) {
            boolean isMain = start.kind() == Kind.FUNCTION
                    && start.name().equals("main")
                    && Trees.hasModifier(start.node(), "public");
            return new Family(
                    List.of(start), List.of(), isMain || (!start.isLocal() && REFLECTED.contains(start.name())));
        }
        Set<Link> links = new LinkedHashSet<>();
        for (String path :
                isComponent(start) ? meanings.pathsWith(start.name()) : meanings.pathsWithMethod(start.name())) {
            meanings.semantics().allTypes(path).forEach(type -> links.addAll(type.links(start.name())));
        }
        Set<Declaration> members = new LinkedHashSet<>(List.of(declaration, start));
        int known;
        do {
            known = members.size();
            // A class can make an inherited method implement an interface without naming it.
            subtypes(members, meanings).forEach(type -> links.addAll(type.links(start.name())));
            grow(members, links, meanings);
        } while (members.size() > known);

        Set<Symbol> symbols = members.stream().map(Symbol::of).collect(Collectors.toSet());
        List<Link> own = links.stream()
                .filter(link -> symbols.contains(link.overrider()) || symbols.contains(link.overridden()))
                .toList();
        List<Declaration> overridden = own.stream()
                .filter(link -> link.overrider().equals(Symbol.of(declaration)))
                .flatMap(link -> meanings.declaration(link.overridden()).stream())
                .toList();
        boolean isBound = REFLECTED.contains(start.name())
                || own.stream()
                        .anyMatch(link -> link.overrider().equals(Symbol.LIBRARY)
                                || link.overridden().equals(Symbol.LIBRARY))
                || members.stream().anyMatch(each -> overridesUnknown(each, own, meanings));
        return new Family(List.copyOf(members), overridden, isBound);
    }

    private static void grow(Set<Declaration> members, Set<Link> links, Meanings meanings) {
        Map<Symbol, List<Symbol>> neighbours = new HashMap<>();
        for (Link link : links) {
            neighbours
                    .computeIfAbsent(link.overrider(), unused -> new ArrayList<>())
                    .add(link.overridden());
            neighbours
                    .computeIfAbsent(link.overridden(), unused -> new ArrayList<>())
                    .add(link.overrider());
        }
        Deque<Declaration> open = new ArrayDeque<>(members);
        while (!open.isEmpty()) {
            Declaration member = open.pop();
            Stream.of(
                            neighbours.getOrDefault(Symbol.of(member), List.of()).stream()
                                    .flatMap(symbol -> meanings.declaration(symbol).stream()),
                            componentOf(member).stream(),
                            isComponent(member)
                                    ? member.file().declarations().stream()
                                            .filter(each -> componentOf(each).equals(Optional.of(member)))
                                    : Stream.<Declaration>empty())
                    .flatMap(each -> each)
                    .filter(members::add)
                    .forEach(open::push);
        }
    }

    private static List<Inheritance> subtypes(Set<Declaration> members, Meanings meanings) {
        return Subtypes.of(
                members.stream()
                        .filter(each -> !each.isLocal())
                        .flatMap(each -> each.owner().stream())
                        .toList(),
                meanings,
                meanings.semantics()::outerTypes);
    }

    private static boolean overridesUnknown(Declaration method, List<Link> links, Meanings meanings) {
        return method.has(Declaration.Trait.OVERRIDE)
                && links.stream().noneMatch(link -> link.overrider().equals(Symbol.of(method)))
                && meanings.semantics()
                        .typeAround(method.file().path(), method.nameNode().start())
                        .filter(Inheritance::hasMissingSupertype)
                        .isPresent();
    }

    static boolean isComponent(Declaration declaration) {
        return declaration.kind() == Kind.FIELD && declaration.node().is("formal_parameter", "spread_parameter");
    }

    /** For an accessor, or a parameter of the canonical constructor. */
    private static Optional<Declaration> componentOf(Declaration declaration) {
        Optional<Declaration> owner = declaration.owner();
        Optional<Declaration> type;
        if (declaration.kind() == Kind.PARAMETER) {
            type = owner.filter(constructor -> constructor.kind() == Kind.CONSTRUCTOR
                            && constructor.signature().stream()
                                    .anyMatch(signature -> signature
                                            .list()
                                            .contains(declaration.node().span())))
                    .flatMap(constructor -> constructor
                            .owner()
                            .filter(each -> canonicalConstructors(each).contains(constructor)));
        } else {
            type = owner.filter(unused ->
                    declaration.kind() == Kind.FUNCTION && typesOf(declaration).isEmpty());
        }
        return type.filter(each -> each.node().is("record_declaration"))
                .flatMap(record -> record.file().declarations().stream()
                        .filter(each -> isComponent(each)
                                && each.owner().equals(type)
                                && each.name().equals(declaration.name()))
                        .findFirst());
    }

    /** A record's header, and the constructor that spells it out. */
    private static List<Declaration> canonicalConstructors(Declaration type) {
        if (!type.node().is("record_declaration")) {
            return List.of();
        }
        List<Declaration> constructors = type.file().declarations().stream()
                .filter(each -> each.kind() == Kind.CONSTRUCTOR
                        && each.signature().isPresent()
                        && each.owner().equals(Optional.of(type)))
                .toList();
        return constructors.stream()
                .filter(each -> typesOf(each).equals(typesOf(constructors.get(0))))
                .toList();
    }

    private static List<String> typesOf(Declaration function) {
        return function.signature().stream()
                .flatMap(signature -> signature.parameters().stream())
                .map(Parameter::type)
                .toList();
    }
}
