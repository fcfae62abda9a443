package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.FileMove;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.java.Imports.Import;
import dev.coedpilot.syntax.java.ecj.Symbol;
import dev.coedpilot.syntax.java.ecj.TypeIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Mends what names the types of files that went to another package's folder, and what those files name. */
final class PackageMoves {
    private final Meanings before;
    private final Meanings now;
    private final Map<String, FileMove> moves = new LinkedHashMap<>();

    /** What the moved files' package lines should say, by their new paths. */
    private final Map<String, String> packages = new HashMap<>();

    PackageMoves(Meanings before, Meanings now, List<FileMove> all) {
        this.before = before;
        this.now = now;
        all.forEach(move -> moves.put(move.now().path(), move));
        all.forEach(move -> packages.put(move.now().path(), targetOf(move)));
    }

    private String targetOf(FileMove move) {
        String written = Imports.packageOf(move.now());
        String folder = FileName.folder(move.now().path());
        if (!written.equals(Imports.packageOf(move.before()))
                || folder.equals(FileName.folder(move.before().path()))) {
            return written;
        }
        TypeIndex old = before.semantics().index();
        if (written.isEmpty()
                || old.rootOf(move.before().path()).isEmpty()
                || now.semantics().index().rootOf(move.now().path()).isPresent()) {
            return written;
        }
        return old.packages().stream()
                .filter(name -> !name.isEmpty())
                .flatMap(name -> old.pathsIn(name).stream())
                .flatMap(path -> old.rootOf(path).stream())
                .filter(root -> folder.startsWith(root) && !folder.equals(root))
                .max(Comparator.comparingInt(String::length))
                .map(root ->
                        folder.substring(root.length(), folder.length() - 1).replace('/', '.'))
                .filter(name -> name.matches("[\\w.]+") && !name.matches("(.*\\.)?\\d.*"))
                .orElse(written);
    }

    private String packageOf(String path) {
        return packages.getOrDefault(path, now.semantics().index().packageOf(path));
    }

    List<Repair> repairs(FileMove move) {
        String old = Imports.packageOf(move.before());
        SourceFile file = move.now();
        if (packages.getOrDefault(file.path(), old).equals(old)) {
            return List.of();
        }
        String target = packageOf(file.path());
        List<Repair> repairs = new ArrayList<>();
        file.root()
                .childOfType("package_declaration")
                .flatMap(line -> line.childOfType("identifier", "scoped_identifier"))
                .filter(unused -> !Imports.packageOf(file).equals(target))
                .ifPresent(name -> repairs.add(Repair.of(
                        file,
                        "Is in the folder of the package `" + target + "` now",
                        new TextEdit(name.span(), target))));
        for (Declaration type : move.before().declarations()) {
            boolean isLeft = now.semantics()
                    .index()
                    .find(old, type.name(), move.before().path())
                    .filter(path -> packageOf(path).equals(old))
                    .isPresent();
            if (type.owner().isEmpty() && !isLeft) {
                file.declarations().stream()
                        .filter(each -> each.owner().isEmpty() && each.name().equals(type.name()))
                        .forEach(moved -> now.pathsWith(type.name())
                                .forEach(path -> repairs.addAll(mentions(now.file(path), moved, old))));
            }
        }
        repairs.addAll(neighbours(file, old));
        repairs.addAll(emptiedStars(old, target));
        repairs.addAll(new PackageAccess(before, now, List.copyOf(moves.values()), this::packageOf).brokenBy(move));
        return repairs;
    }

    private List<Repair> mentions(SourceFile file, Declaration type, String old) {
        String target = packageOf(type.file().path());
        String reason = "Uses `" + type.name() + "`, which was moved to the package `" + target + "`";
        boolean isNeighbour = packageOf(file.path()).equals(target);
        boolean isReachable = isNeighbour || (Trees.hasModifier(type.node(), "public") && !target.isEmpty());
        Imports imports = new Imports(file);
        List<Repair> repairs = new ArrayList<>();
        for (Span name : old.isEmpty() ? List.<Span>of() : file.occurrences(old + "." + type.name())) {
            Node node = file.root().at(name.end() - 1);
            if (file.content().startsWith(".", name.start() - 1) || !(node.isName() || Javadoc.isOne(node))) {
                continue;
            }
            Optional<Import> whole = imports.single(type.name())
                    .filter(each -> each.node().span().contains(name) && !each.isStatic());
            boolean isDoubled = imports.all().stream()
                    .anyMatch(each ->
                            each.name().equals(target + "." + type.name()) && !each.isStatic() && !each.isStar());
            if (whole.isPresent() && (isNeighbour || isDoubled)) {
                repairs.add(Repair.of(file, reason, imports.remove(whole.get().node())));
            } else if ((isReachable || node.isComment()) && !target.isEmpty()) {
                repairs.add(Repair.of(
                        file, reason, new TextEdit(new Span(name.start(), name.start() + old.length()), target)));
            } else {
                repairs.add(Repair.unresolved(file, name, reason));
            }
        }
        FileMove own = moves.get(file.path());
        boolean sawIt = Imports.packageOf(own == null ? file : own.before()).equals(old)
                || imports.star(old).isPresent();
        if (sawIt && !isNeighbour) {
            repairs.addAll(importOf(type, file, reason));
        }
        return repairs;
    }

    /** For the types of its old package that stayed there. Those that moved look after their own uses. */
    private List<Repair> neighbours(SourceFile file, String old) {
        TypeIndex index = now.semantics().index();
        return file.root().tokens().stream()
                .filter(Node::isName)
                .map(Node::text)
                .distinct()
                .flatMap(name -> index
                        .find(old, name, file.path())
                        .filter(path -> packageOf(path).equals(old))
                        .stream()
                        .flatMap(path -> now.file(path).declarations().stream())
                        .filter(type -> type.owner().isEmpty() && type.name().equals(name)))
                .flatMap(type -> importOf(
                        type, file, "Uses `" + type.name() + "` of the package `" + old + "`, which this file has left")
                        .stream())
                .toList();
    }

    /** Nothing if the file imports it, or means another type by its name. */
    private List<Repair> importOf(Declaration type, SourceFile file, String reason) {
        String from = packageOf(type.file().path());
        Imports imports = new Imports(file);
        if (imports.single(type.name()).isPresent() || imports.star(from).isPresent()) {
            return List.of();
        }
        List<Node> uses = file.names(type.name()).stream()
                .filter(Trees::isLeading)
                .filter(name -> now.of(file, name.span()).symbols().stream()
                        .allMatch(each -> each.equals(Symbol.LIBRARY) || each.equals(Symbol.of(type))))
                .toList();
        if (uses.isEmpty()) {
            return List.of();
        }
        return Trees.hasModifier(type.node(), "public") && !from.isEmpty()
                ? List.of(Repair.of(file, reason, imports.add(from + "." + type.name(), false)))
                : uses.stream()
                        .map(name -> Repair.unresolved(file, name.span(), reason + ", and it cannot be imported"))
                        .toList();
    }

    /** A star of a package that has no file left is an error. */
    private List<Repair> emptiedStars(String old, String target) {
        if (old.isEmpty()
                || now.semantics().index().pathsIn(old).stream()
                        .anyMatch(path -> packageOf(path).equals(old))) {
            return List.of();
        }
        return now.pathsWith(old).stream()
                .filter(path -> now.codebase().snapshot().text(path).lines().stream()
                        .anyMatch(line -> line.contains(old + ".*")))
                .map(now::file)
                .flatMap(file -> new Imports(file)
                        .star(old).stream()
                                .map(star -> Repair.of(
                                        file,
                                        "Imports the package `" + old + "`, whose files were moved to `" + target + "`",
                                        new Imports(file).remove(star.node()))))
                .toList();
    }
}
