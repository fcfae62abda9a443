package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Fixer.Carried;
import dev.coedpilot.engine.syntax.Fixer.Move;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.java.ecj.Meaning;
import dev.coedpilot.syntax.java.ecj.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Mends the code around a static member or a type that went to another type or file. */
final class Moves {
    private final Meanings before;
    private final Meanings now;
    private final Move move;
    private final List<Move> all;
    private final String name;
    private final String owner;

    Moves(Meanings before, Meanings now, Move move, List<Move> all) {
        this.before = before;
        this.now = now;
        this.move = move;
        this.all = all;
        name = move.now().name();
        owner = ownerOf(move.now());
    }

    static String qualifiedName(Declaration declaration) {
        String owner = ownerOf(declaration);
        return owner.isEmpty() ? declaration.name() : owner + "." + declaration.name();
    }

    private static String ownerOf(Declaration declaration) {
        return declaration.owner().map(Moves::qualifiedName).orElseGet(() -> Imports.packageOf(declaration.file()));
    }

    List<Repair> repairs() {
        List<Repair> repairs = new ArrayList<>();
        Set<SourceFile> importers = move.dangling().stream()
                .filter(this::isSingleImport)
                .map(Use::file)
                .collect(Collectors.toSet());
        String reason = "Uses `" + name + "`, which was moved to `"
                + move.now()
                        .owner()
                        .map(Declaration::name)
                        .orElse(move.now().file().path()) + "`";
        for (Use use : move.dangling()) {
            Node token = use.file().root().at(use.name().start());
            if (!token.hasText(name) || !Trees.isLeading(token) || !importers.contains(use.file())) {
                repairs.add(Optional.of(token)
                        .filter(each -> each.hasText(name) && !move.now().isLocal())
                        .flatMap(each -> use.role() == Use.Role.IMPORT
                                ? mendImport(use, token, reason)
                                : mendUse(use.file(), token, reason))
                        .orElse(Repair.unresolved(use.file(), use.name(), reason)));
            }
        }
        repairs.addAll(ownNames());
        return repairs;
    }

    private boolean isSingleImport(Use use) {
        return use.role() == Use.Role.IMPORT
                && use.file().content().startsWith(";", use.name().end());
    }

    private Optional<Repair> mendImport(Use use, Node token, String reason) {
        SourceFile file = use.file();
        Node declaration = token.ancestor("import_declaration").orElseThrow();
        boolean isTopLevel = move.now().owner().isEmpty();
        Imports imports = new Imports(file);
        boolean isNeedless = isSingleImport(use)
                && ((isTopLevel && Imports.packageOf(file).equals(owner))
                        || imports.all().stream()
                                .anyMatch(each -> !each.isStar() && each.name().equals(qualifiedName(move.now()))));
        if (isNeedless) {
            return Optional.of(Repair.of(file, reason, imports.remove(declaration)));
        }
        // Only a member can be imported statically.
        Optional<Node> surplus = declaration.childOfType("static").filter(unused -> isTopLevel && isSingleImport(use));
        int start = surplus.or(token::parent).orElseThrow().start();
        return file.declarations().stream()
                .findFirst()
                .flatMap(type -> Place.at(now, file, type.nameNode().start()))
                .flatMap(place -> place.find(qualifiedName(move.now()), isMethod()))
                .filter(member -> member.isStatic()
                        && !Imports.packageOf(move.now().file()).isEmpty())
                .map(unused ->
                        Repair.of(file, reason, new TextEdit(new Span(start, token.end()), qualifiedName(move.now()))));
    }

    private boolean isMethod() {
        return move.now().kind() == Kind.FUNCTION;
    }

    private Optional<Repair> mendUse(SourceFile file, Node token, String reason) {
        Optional<Node> qualifier =
                Trees.qualifiedAt(token).map(parent -> parent.children().get(0));
        // Any other receiver may do something, or be what the member needs.
        if (!qualifier.stream()
                        .flatMap(each -> each.tokens().stream())
                        .allMatch(each -> each.isName() || each.is(".", "this"))
                || Trees.hasParent(token, "switch_label")
                || setsFinal(token)) {
            return Optional.empty();
        }
        return Place.at(now, file, token.start()).flatMap(place -> {
            if (move.now().kind() == Kind.TYPE
                    && (qualifier.isEmpty() || move.now().owner().isEmpty())) {
                return place.nameType(qualifiedName(move.now()))
                        .map(code -> repair(
                                file,
                                qualifier
                                        .map(each -> each.span().union(token.span()))
                                        .orElse(token.span()),
                                code,
                                reason));
            }
            Optional<Carried> member = place.nameMember(owner, name, isMethod());
            return qualifier.isEmpty()
                    ? member.map(code -> repair(file, token.span(), code, reason))
                    : member.flatMap(unused -> place.nameType(owner))
                            .map(code -> repair(file, qualifier.get().span(), code, reason));
        });
    }

    /** Only the type that declares a final field can give it its value. */
    private boolean setsFinal(Node token) {
        Node target = Trees.qualifiedAt(token).orElse(token);
        return target.field().equals("left")
                && Trees.hasParent(target, "assignment_expression")
                && Trees.hasModifier(move.now().node(), "final");
    }

    private static Repair repair(SourceFile file, Span span, Carried code, String reason) {
        return file.content(span).equals(code.code()) && !code.imports().isEmpty()
                ? Repair.of(file, reason, code.imports().get(0))
                : new Repair(file, span, reason, List.of(new TextEdit(span, code.code())), code.imports(), List.of());
    }

    /** What the moved code could name where it was, and cannot now. */
    private List<Repair> ownNames() {
        SourceFile file = move.now().file();
        Map<String, Node> old = new HashMap<>();
        move.before().node().tokens().stream()
                .filter(Trees::isLeading)
                .forEach(token -> old.putIfAbsent(keyOf(token), token));
        List<Repair> repairs = new ArrayList<>();
        for (Node token : move.now().node().tokens()) {
            Node was = Trees.isLeading(token) ? old.get(keyOf(token)) : null;
            if (was != null && isLost(was, token)) {
                String reason = "Uses `" + token.text() + "`, which is not in scope where `" + name + "` was moved to";
                repairs.add(carried(was, token)
                        .filter(code -> !code.imports().isEmpty() || !token.hasText(code.code()))
                        .map(code -> repair(file, token.span(), code, reason))
                        .orElse(Repair.unresolved(file, token.span(), reason)));
            } else if (token.isName() && isPrivateElsewhere(token)) {
                repairs.add(Repair.unresolved(
                        file,
                        token.span(),
                        "Uses `" + token.text() + "`, which is private to the file that `" + name + "` has left"));
            }
        }
        return repairs;
    }

    private boolean isPrivateElsewhere(Node token) {
        SourceFile file = move.now().file();
        return Stream.of(
                        now.of(file, token.span()),
                        now.analysis(file).constructors().getOrDefault(token.start(), Meaning.UNKNOWN))
                .flatMap(meaning -> meaning.symbol().stream())
                .filter(symbol -> !symbol.path().equals(file.path()))
                .flatMap(symbol -> now.declaration(symbol).stream())
                .anyMatch(member -> Trees.hasModifier(member.node(), "private"));
    }

    private static String keyOf(Node token) {
        return token.text() + (Trees.isUnqualifiedCall(token) ? "()" : "");
    }

    private boolean isLost(Node was, Node token) {
        SourceFile file = move.now().file();
        boolean isFollowed = all.stream()
                .flatMap(each -> each.dangling().stream())
                .anyMatch(use -> use.file() == file && use.name().equals(token.span()));
        return !isFollowed
                && now.of(file, token.span()).isDangling()
                && !before.of(move.before().file(), was.span()).isDangling();
    }

    private Optional<Carried> carried(Node was, Node token) {
        Meaning meant = before.of(move.before().file(), was.span());
        return Place.at(now, move.now().file(), token.start())
                .flatMap(to -> all.stream()
                        .filter(other -> meant.symbols().contains(Symbol.of(other.before())))
                        .findFirst()
                        .map(other -> other.now().kind() == Kind.TYPE
                                ? to.nameType(qualifiedName(other.now()))
                                : to.nameMember(
                                        ownerOf(other.now()),
                                        other.now().name(),
                                        other.now().kind() == Kind.FUNCTION))
                        .orElseGet(() -> Place.at(before, move.before().file(), was.start())
                                .flatMap(from -> new Carrier(from, to).name(token, /* isWritten= */ true))));
    }
}
