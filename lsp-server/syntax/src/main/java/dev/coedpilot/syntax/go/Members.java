package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.go.Meaning.Member;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Packages.PackageId;
import dev.coedpilot.syntax.go.Type.Basic;
import dev.coedpilot.syntax.go.Type.Body;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Named;
import dev.coedpilot.syntax.go.Type.Opaque;
import dev.coedpilot.syntax.go.Type.Pointer;
import dev.coedpilot.syntax.go.Type.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The fields and methods of types, with those that embedding promotes. */
final class Members {
    private final Program program;
    private final Map<Node, Entries> entries = new HashMap<>();
    private final Map<Key, List<Member>> named = new HashMap<>();

    private record Key(PackageId id, String name) {}

    /** @param byName the node that types each member that a struct or an interface declares itself */
    private record Entries(Map<String, Node> byName, List<Node> embedded) {}

    Members(Program program) {
        this.program = program;
    }

    /** The shallowest member of a name. The file tells whose unexported names are meant. */
    Meaning select(SourceFile from, Type type, String name) {
        Meaning otherwise = Other.MISSING;
        Set<Node> seen = new HashSet<>();
        List<Type> level = List.of(type);
        while (!level.isEmpty()) {
            List<Type> next = new ArrayList<>();
            // Two at one depth would not compile, so only what is above can hide a member.
            boolean mayBeHidden = otherwise != Other.MISSING;
            for (Type each : level) {
                Meaning found = own(from, each.pointee(), name, next, seen);
                if (found instanceof Member) {
                    return mayBeHidden && !isInterface(type) ? Other.UNSURE : found;
                } else if (found != Other.MISSING && otherwise != Other.UNSURE) {
                    boolean losesArguments =
                            !each.equals(type) && each.pointee() instanceof External && !each.isForeign();
                    otherwise = losesArguments ? Other.UNSURE : found;
                }
            }
            level = next;
        }
        return otherwise;
    }

    boolean isInterface(Type type) {
        Type underlying = program.types.underlying(type);
        return underlying.isInterfaceBody() || (underlying instanceof Basic basic && basic.isInterface());
    }

    private Meaning own(SourceFile from, Type type, String name, List<Type> embedded, Set<Node> seen) {
        Meaning otherwise = Other.MISSING;
        if (type instanceof Named owner) {
            Optional<Member> method = method(from, owner, name);
            if (method.isPresent()) {
                return method.get();
            } else if (program.mayHide(program.packages.of(owner.declaration().file()), name)) {
                otherwise = Other.UNSURE;
            }
        }
        Type underlying = type instanceof Variable variable
                ? program.types.constraint(variable.declaration())
                : program.types.underlying(type);
        if (underlying instanceof Named || (underlying instanceof Pointer && type instanceof Named)) {
            if (!(underlying instanceof Named constraint)
                    || seen.add(constraint.declaration().nameNode())) {
                embedded.add(program.types.underlying(underlying.pointee()));
            }
        } else if (underlying instanceof Body body && seen.add(body.node())) {
            Entries all = entries(body.node());
            Node typed = all.byName().get(name);
            if (typed != null && isVisible(from, body.file(), name)) {
                return member(body.file(), typed, name, body.bound());
            }
            all.embedded()
                    .forEach(node ->
                            embedded.add(program.types.of(body.file(), node).with(body.bound())));
        } else if (underlying == Opaque.UNKNOWN) {
            return Other.UNSURE;
        } else if (underlying instanceof External || underlying == Opaque.FOREIGN) {
            return Library.mayHaveMember(underlying, name) || type == Opaque.FOREIGN ? Other.LIBRARY : otherwise;
        } else if (underlying instanceof Basic basic && basic.name().equals("error") && name.equals("Error")) {
            return Other.LIBRARY;
        }
        return otherwise;
    }

    private boolean isVisible(SourceFile from, SourceFile home, String name) {
        return Trees.isExported(name) || program.packages.of(from).equals(program.packages.of(home));
    }

    private Optional<Member> method(SourceFile from, Named owner, String name) {
        SourceFile home = owner.declaration().file();
        if (!isVisible(from, home, name) || !program.isTopLevel(owner.declaration())) {
            return Optional.empty();
        }
        return program.topLevel(program.packages.of(home), name).stream()
                .filter(each -> each.node().is("method_declaration")
                        && (each.qualifier().equals(owner.declaration().name())
                                || (receiver(each) instanceof Named aliased
                                        && aliased.declaration().equals(owner.declaration()))))
                .max(Comparator.comparing(each -> each.file().equals(from)))
                .map(each -> new Member(
                        Optional.of(each),
                        each.file(),
                        each.node(),
                        Type.bind(
                                program.types.variables(each.file(), Trees.receiverTypeParameters(each.node())),
                                owner.arguments())));
    }

    /** The type that declares a method or a field. */
    Type receiver(Declaration member) {
        SourceFile file = member.file();
        if (member.node().is("method_declaration")) {
            return Trees.receiverType(member.node())
                    .map(type -> program.types.of(file, type).pointee())
                    .orElse(Opaque.UNKNOWN);
        }
        return member.nameNode()
                .ancestor("struct_type", "interface_type")
                .map(body -> typeWith(file, body))
                .orElse(Opaque.UNKNOWN);
    }

    /** The named type that a struct or an interface defines, or else itself. */
    Type typeWith(SourceFile file, Node body) {
        Node parent = Trees.parent(body);
        return program.types.of(
                file, parent.is("type_spec") ? parent.child("name").orElse(body) : body);
    }

    private Member member(SourceFile file, Node typed, String name, Map<Declaration, Type> bound) {
        Node entry = typed.is("method_elem") ? typed : Trees.parent(typed);
        Optional<Declaration> declaration = entry.children("name").stream()
                .filter(each -> each.hasText(name))
                .findFirst()
                .or(() -> Trees.lastName(typed))
                .flatMap(node -> program.names.meaning(file, node).declaration());
        return new Member(declaration, file, typed, bound);
    }

    private Entries entries(Node body) {
        return entries.computeIfAbsent(body, unused -> {
            Entries all = new Entries(new LinkedHashMap<>(), new ArrayList<>());
            for (Node entry : body.is("struct_type") ? Trees.fields(body) : body.parts()) {
                Node typed = entry.child("type").orElse(entry);
                entry.children("name").forEach(name -> all.byName().put(name.text(), typed));
                Trees.embedded(entry).flatMap(Trees::lastName).ifPresent(name -> {
                    all.embedded().add(typed);
                    if (body.is("struct_type")) {
                        all.byName().put(name.text(), typed);
                    }
                });
            }
            return all;
        });
    }

    Type typeOf(Member member) {
        Type type = program.types.of(member.file(), member.typed()).with(member.bound());
        Node entry = Trees.parent(member.typed());
        return entry.is("field_declaration") && entry.childOfType("*").isPresent() ? new Pointer(type) : type;
    }

    /** The names that a struct declares itself, in their order. */
    List<String> fieldNames(Body struct) {
        return List.copyOf(entries(struct.node()).byName().keySet());
    }

    /** The project's methods of an interface, with those that it embeds. */
    List<Member> methods(Type type) {
        List<Member> methods = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Deque<Type> open = new ArrayDeque<>(List.of(type));
        while (!open.isEmpty()) {
            if (program.types.underlying(open.pop()) instanceof Body body
                    && body.isInterface()
                    && seen.add(body.node())) {
                Entries all = entries(body.node());
                all.byName().forEach((name, typed) -> methods.add(member(body.file(), typed, name, body.bound())));
                all.embedded()
                        .forEach(node ->
                                open.add(program.types.of(body.file(), node).with(body.bound())));
            }
        }
        return methods;
    }

    /** What an unexported name selects from a value of unknown type: its package's only member of that name. */
    Meaning onlyOne(SourceFile from, String name) {
        List<Member> all = Trees.isExported(name) ? List.of() : named(from, name);
        return all.size() == 1 ? all.get(0) : Other.UNSURE;
    }

    /** The members of a name in a file's package. */
    List<Member> named(SourceFile from, String name) {
        Key key = new Key(program.packages.of(from), name);
        List<Member> found = named.get(key);
        if (found == null) {
            found = program.filesNaming(name, key.id()).stream()
                    .flatMap(file -> file.names(name).stream().flatMap(node -> declaredAt(file, node).stream()))
                    .toList();
            named.put(key, found);
        }
        return found;
    }

    private Optional<Member> declaredAt(SourceFile file, Node name) {
        Node parent = Trees.parent(name);
        Optional<Node> typed = Trees.isIn(name, "name", "method_declaration", "method_elem", "field_declaration")
                ? Optional.of(parent.child("type").orElse(parent))
                : embedding(name).flatMap(entry -> entry.child("type"));
        return typed.map(node -> new Member(program.names.meaning(file, name).declaration(), file, node, Map.of()));
    }

    /** The entry of a struct or an interface that embeds the type of this name. */
    static Optional<Node> embedding(Node name) {
        return name.ancestors()
                .limit(4)
                .filter(entry ->
                        entry.is("field_declaration") || Trees.parent(entry).is("interface_type"))
                .findFirst()
                .filter(entry -> Trees.embedded(entry).flatMap(Trees::lastName).equals(Optional.of(name)));
    }
}
