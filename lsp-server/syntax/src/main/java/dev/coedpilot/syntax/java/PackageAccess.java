package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.FileMove;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.java.ecj.Analysis;
import dev.coedpilot.syntax.java.ecj.Meaning;
import dev.coedpilot.syntax.java.ecj.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Finds the uses of members that only their package may see, between files that a move has parted. */
final class PackageAccess {
    private final Meanings before;
    private final Meanings now;
    private final Map<String, String> newPaths = new HashMap<>();
    private final Function<String, String> packages;

    /** @param packages of the present files, as they will be once the move is finished */
    PackageAccess(Meanings before, Meanings now, List<FileMove> moves, Function<String, String> packages) {
        this.before = before;
        this.now = now;
        this.packages = packages;
        moves.forEach(move -> newPaths.put(move.before().path(), move.now().path()));
    }

    /** The uses are taken from the baseline, since until the imports are mended they may resolve to nothing. */
    List<Repair> brokenBy(FileMove move) {
        String moved = move.before().path();
        Set<String> neighbours = Set.copyOf(before.semantics().index().pathsIn(Imports.packageOf(move.before())));
        Set<String> users = new TreeSet<>(List.of(moved));
        move.before().declarations().stream()
                .filter(each -> !each.isLocal()
                        && !each.node().is("type_parameter")
                        && !isPublic(each)
                        && !Trees.hasModifier(each.node(), "private"))
                .forEach(each -> before.pathsWith(each.name()).stream()
                        .filter(path -> neighbours.contains(path) && isParted(path, moved))
                        .forEach(users::add));
        List<Repair> repairs = new ArrayList<>();
        for (String path : users) {
            Analysis analysis = before.semantics().analysis(path);
            for (Map<Integer, Meaning> meanings : List.of(analysis.names(), analysis.constructors())) {
                new TreeMap<>(meanings)
                        .forEach((offset, meaning) -> meaning.symbol()
                                .filter(symbol -> neighbours.contains(symbol.path())
                                        && isParted(path, symbol.path())
                                        && (path.equals(moved) || symbol.path().equals(moved)))
                                .flatMap(before::declaration)
                                .filter(member -> member.owner().isPresent() && isHidden(member, path, offset))
                                .ifPresent(member ->
                                        flag(member, before.file(path), offset).ifPresent(repairs::add)));
            }
        }
        return repairs;
    }

    private boolean isParted(String one, String other) {
        return !packages.apply(newPaths.getOrDefault(one, one))
                .equals(packages.apply(newPaths.getOrDefault(other, other)));
    }

    private Optional<SourceFile> present(SourceFile old) {
        return now.codebase().file(newPaths.getOrDefault(old.path(), old.path()));
    }

    /** By what its declaration says now, as the user may have opened it up. */
    private boolean isHidden(Declaration member, String user, int offset) {
        List<Declaration> namesakes = present(member.file()).stream()
                .flatMap(file -> file.declarations().stream())
                .filter(each -> each.kind() == member.kind()
                        && each.name().equals(member.name())
                        && arity(each) == arity(member)
                        && each.owner()
                                .map(Declaration::name)
                                .equals(member.owner().map(Declaration::name)))
                .toList();
        Set<Symbol> owner = member.owner().map(Symbol::of).map(Set::of).orElseThrow();
        boolean isInherited = before.semantics().allTypes(user).stream()
                .anyMatch(type -> type.contains(offset) && type.descendsFrom(owner));
        return !isPublic(member)
                && !namesakes.isEmpty()
                && namesakes.stream()
                        .noneMatch(each -> isPublic(each)
                                || (Trees.hasModifier(each.node(), "protected")
                                        && (isInherited || each.kind() == Declaration.Kind.CONSTRUCTOR)));
    }

    private static int arity(Declaration declaration) {
        return declaration
                .signature()
                .map(signature -> signature.parameters().size())
                .orElse(0);
    }

    private static boolean isPublic(Declaration member) {
        return Trees.hasModifier(member.node(), "public")
                || member.node().is("enum_constant", "formal_parameters")
                || Family.isComponent(member)
                || member.owner()
                        .filter(type -> type.node().is("interface_declaration", "annotation_type_declaration"))
                        .isPresent()
                || member.nameNode()
                        .parent()
                        .flatMap(Node::parent)
                        .filter(field -> field.is("field_declaration") && Trees.hasModifier(field, "public"))
                        .isPresent();
    }

    private Optional<Repair> flag(Declaration member, SourceFile old, int offset) {
        Node token = old.root().at(offset);
        return present(old)
                .filter(unused -> !token.isComment())
                .flatMap(file -> Trees.counterpart(token, old, file)
                        .map(kept -> Repair.unresolved(
                                file,
                                kept.span(),
                                "Uses `" + member.name() + "`, which is not public and is in another package now")));
    }
}
