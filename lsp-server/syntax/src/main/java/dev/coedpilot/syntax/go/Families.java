package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Declaration.Trait;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.go.Contexts.Flow;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Member;
import dev.coedpilot.syntax.go.Packages.PackageId;
import dev.coedpilot.syntax.go.Type.Body;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Mapping;
import dev.coedpilot.syntax.go.Type.Named;
import dev.coedpilot.syntax.go.Type.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The declarations that must keep one name: twins in files for different builds, an interface's method and those that
 * implement it, and the fields of structs that are assigned or converted to each other.
 */
final class Families {
    private final Program program;
    private final Map<Type, List<Type>> carriers = new HashMap<>();
    private final Map<Type, Set<SourceFile>> neighbourhoods = new HashMap<>();
    private final Map<Key, Set<Link>> links = new HashMap<>();

    /**
     * @param members with the declaration that was asked about, which is first
     * @param possible interfaces' methods that it may implement, though it is not seen to be used so
     */
    record Family(Set<Declaration> members, List<Declaration> overridden, Set<Declaration> possible) {}

    private record Key(SourceFile file, String name) {}

    /** A member of a value's type, and the one that stands for it in the type as which the value is used. */
    private record Link(Declaration source, Declaration target) {}

    Families(Program program) {
        this.program = program;
    }

    static boolean isMethod(Declaration declaration) {
        return declaration.node().is("method_declaration", "method_elem");
    }

    Family of(Declaration declaration) {
        List<Declaration> namesakes = namesakes(declaration);
        Set<Declaration> members = new LinkedHashSet<>(List.of(declaration));
        Deque<Declaration> open = new ArrayDeque<>(members);
        while (!open.isEmpty()) {
            Declaration member = open.pop();
            for (Declaration other : namesakes) {
                if (!members.contains(other) && (areTwins(member, other) || isTied(member, other, namesakes))) {
                    members.add(other);
                    open.add(other);
                }
            }
        }
        List<Declaration> interfaces = namesakes.stream()
                .filter(each -> each.has(Trait.ABSTRACT) && !each.equals(declaration))
                .toList();
        return new Family(
                members,
                interfaces.stream()
                        .filter(each -> members.contains(each) && isUsedAs(declaration, each))
                        .toList(),
                interfaces.stream()
                        .filter(each -> !members.contains(each) && fits(declaration, each, /* bySignature= */ true))
                        .collect(Collectors.toSet()));
    }

    private List<Declaration> namesakes(Declaration declaration) {
        PackageId home = program.packages.of(declaration.file());
        String name = declaration.name();
        if (!isMethod(declaration) && declaration.kind() != Kind.FIELD) {
            return program.isTopLevel(declaration) && !name.equals("init") ? program.topLevel(home, name) : List.of();
        }
        return program.filesNaming(name, home).stream()
                .flatMap(file -> file.names(name).stream()
                        .filter(node ->
                                node.is("field_identifier") && node.field().equals("name"))
                        .flatMap(node -> program.scopes(file).declaredBy(node).stream()))
                .filter(each -> each.kind() == declaration.kind())
                .toList();
    }

    boolean areTwins(Declaration one, Declaration other) {
        Packages packages = program.packages;
        return !one.file().equals(other.file())
                && packages.of(one.file()).equals(packages.of(other.file()))
                && packages.isConditional(one.file())
                && packages.isConditional(other.file())
                && !one.isLocal()
                && one.qualifier().equals(other.qualifier())
                && one.owner().map(Declaration::name).equals(other.owner().map(Declaration::name));
    }

    private boolean isTied(Declaration member, Declaration other, List<Declaration> namesakes) {
        if (member.kind() == Kind.FIELD) {
            return fieldNames(member).equals(fieldNames(other)) && (isLinked(member, other) || isLinked(other, member));
        }
        if (member.has(Trait.ABSTRACT) && isMethod(other)) {
            boolean implementsIt = !other.has(Trait.ABSTRACT)
                    && fits(other, member, /* bySignature= */ true)
                    && !servesAnother(other, member, namesakes);
            if (implementsIt || isUsedAs(other, member)) {
                return true;
            }
        }
        return other.has(Trait.ABSTRACT) && isUsedAs(member, other);
    }

    /** A method that has another purpose fits an interface by chance, unless it is seen to be used as that. */
    private boolean servesAnother(Declaration method, Declaration wanted, List<Declaration> namesakes) {
        return program.members.methods(program.members.receiver(wanted)).size() == 1
                && (isDictated(method)
                        || namesakes.stream()
                                .anyMatch(each ->
                                        each.has(Trait.ABSTRACT) && !each.equals(wanted) && isUsedAs(method, each)));
    }

    /** Whether it has the name and the signature of a standard interface's method. */
    boolean isDictated(Declaration method) {
        return isMethod(method)
                && program.types.of(method) instanceof Func type
                && Library.dictates(
                        method.name(),
                        type,
                        name -> program.members.select(method.file(), program.members.receiver(method), name)
                                instanceof Member);
    }

    private List<String> fieldNames(Declaration field) {
        return program.types.underlying(program.members.receiver(field)) instanceof Body struct
                ? program.members.fieldNames(struct)
                : List.of();
    }

    /** The code may be half changed, so it is enough that either the signature or the other methods' names fit. */
    private boolean isUsedAs(Declaration method, Declaration wanted) {
        return (!program.types.of(method).differsFrom(program.types.of(wanted))
                        || fits(method, wanted, /* bySignature= */ false))
                && isLinked(method, wanted);
    }

    /** Whether a type that has a method, its own or promoted, has all those of another's interface. */
    private boolean fits(Declaration method, Declaration wanted, boolean bySignature) {
        if (bySignature && program.types.of(method).differsFrom(program.types.of(wanted))) {
            return false;
        }
        List<Member> needed = program.members.methods(program.members.receiver(wanted));
        Predicate<Type> hasAll = type -> needed.stream().allMatch(each -> has(type, each, bySignature));
        Type receiver = program.members.receiver(method);
        return hasAll.test(receiver)
                || carriers(receiver).stream()
                        .filter(type -> program.members
                                .select(method.file(), type, method.name())
                                .declaration()
                                .equals(Optional.of(method)))
                        .anyMatch(hasAll);
    }

    private boolean has(Type type, Member needed, boolean bySignature) {
        Meaning found = program.members.select(
                needed.file(), type, needed.target().map(Declaration::name).orElse(""));
        return found instanceof Member member
                && member.target().filter(Families::isMethod).isPresent()
                && !(bySignature && program.members.typeOf(member).differsFrom(program.members.typeOf(needed)));
    }

    /** A type, and all that embed it. */
    List<Type> carriers(Type type) {
        return carriers.computeIfAbsent(type, unused -> {
            List<Type> all = new ArrayList<>(List.of(type));
            for (int index = 0; index < all.size(); index++) {
                if (all.get(index) instanceof Named named) {
                    mentions(named.declaration())
                            .forEach((file, names) -> names.stream()
                                    .flatMap(name -> Members.embedding(name).stream())
                                    .flatMap(entry -> entry.ancestor("struct_type", "interface_type").stream())
                                    .map(body -> program.members.typeWith(file, body))
                                    .filter(embedder -> !all.contains(embedder))
                                    .forEach(all::add));
                }
            }
            return all;
        });
    }

    private Map<SourceFile, List<Node>> mentions(Declaration type) {
        Map<SourceFile, List<Node>> mentions = new LinkedHashMap<>();
        for (SourceFile file : program.importersNaming(type.name(), program.packages.of(type.file()))) {
            mentions.put(
                    file,
                    file.names(type.name()).stream()
                            .filter(name -> !name.is("field_identifier")
                                    || Trees.operandBefore(name)
                                            .filter(Node::isName)
                                            .isPresent())
                            .filter(name -> program.names.meaning(file, name).equals(new Declared(type)))
                            .toList());
        }
        mentions.values().removeIf(List::isEmpty);
        return mentions;
    }

    /** The files that name a type, or a function, field or variable that is declared with it. */
    Set<SourceFile> near(Type type) {
        return neighbourhoods.computeIfAbsent(type, unused -> {
            Set<SourceFile> files = new LinkedHashSet<>();
            Set<Declaration> holders = new LinkedHashSet<>();
            for (Type carrier : carriers(type)) {
                if (carrier instanceof Body body) {
                    files.add(body.file());
                    holders.addAll(holders(body.file(), body.node()));
                } else if (carrier instanceof Named named) {
                    mentions(named.declaration()).forEach((file, names) -> {
                        files.add(file);
                        names.forEach(name -> holders.addAll(holders(file, name)));
                    });
                }
            }
            holders.forEach(
                    holder -> files.addAll(program.importersNaming(holder.name(), program.packages.of(holder.file()))));
            return files;
        });
    }

    /** Whether a value is used as an interface that has a method. */
    boolean asks(Flow flow, Declaration method) {
        return program.members.isInterface(flow.target())
                && program.members
                        .select(method.file(), flow.target(), method.name())
                        .declaration()
                        .equals(Optional.of(method));
    }

    private List<Declaration> holders(SourceFile file, Node type) {
        return type.ancestors()
                .takeWhile(node -> !node.is("block") && !node.field().equals("receiver"))
                .filter(node -> node.is(
                        "function_declaration",
                        "method_declaration",
                        "method_elem",
                        "field_declaration",
                        "var_spec",
                        "type_spec",
                        "type_alias"))
                .filter(node -> node.ancestor("block").isEmpty())
                .flatMap(node -> node.children("name").stream())
                .flatMap(name -> program.scopes(file).declaredBy(name).stream())
                .toList();
    }

    private boolean isLinked(Declaration source, Declaration target) {
        Link link = new Link(source, target);
        Predicate<SourceFile> shows = file -> links(file, target).contains(link);
        if (shows.test(source.file()) || shows.test(target.file())) {
            return true;
        }
        return near(program.members.receiver(source)).stream().anyMatch(shows);
    }

    private Set<Link> links(SourceFile file, Declaration member) {
        return links.computeIfAbsent(new Key(file, member.name()), unused -> {
            Set<Link> found = new HashSet<>();
            for (Flow flow : program.contexts.flows(file)) {
                Meaning target = program.members.select(member.file(), held(flow.target()), member.name());
                if (target.declaration().isPresent()) {
                    program.members
                            .select(member.file(), held(program.contexts.source(flow)), member.name())
                            .declaration()
                            .ifPresent(source -> found.add(
                                    new Link(source, target.declaration().get())));
                }
            }
            return found;
        });
    }

    /** A container of nameless structs fits another only if those do. */
    private static Type held(Type type) {
        if (type instanceof Sequence sequence) {
            return held(sequence.element());
        }
        return type instanceof Mapping mapping ? held(mapping.element()) : type;
    }
}
