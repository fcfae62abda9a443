package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves of declarations and files. Each is empty where only a decision, such as widening access, could finish it. */
final class MoveEdits {
    /** Far more of Go's functions can move within their package than out of it, so only one in this many does. */
    private static final int WITHIN_PACKAGE = 40;

    private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+)");

    private final Checkout checkout;
    private final Random random;

    MoveEdits(Checkout checkout, Random random) {
        this.checkout = checkout;
        this.random = random;
    }

    Optional<UserEdit> declaration(Declaration moved) {
        return Trees.ownLines(moved).flatMap(lines -> {
            UserEdit cut =
                    UserEdit.of("moved `" + moved.name() + "` to another file", moved.file(), TextEdit.delete(lines));
            String text = moved.file().content(lines);
            return switch (checkout.dialect()) {
                case JAVA -> javaMember(moved, cut, text);
                case GO -> goFunction(moved, cut, text);
                case PYTHON, TYPESCRIPT -> topLevel(moved, cut, text);
            };
        });
    }

    private Optional<UserEdit> javaMember(Declaration moved, UserEdit cut, String text) {
        SourceFile file = moved.file();
        List<String> header = moved.node().tokens().stream()
                .takeWhile(token -> !token.equals(moved.nameNode()))
                .map(Node::text)
                .toList();
        if (moved.kind() == Kind.TYPE
                || (moved.kind() == Kind.FIELD
                        && header.contains("final")
                        && !moved.node().text().contains("="))
                || !header.contains("static")
                || header.contains("private")
                || header.contains("protected")
                || moved.owner().flatMap(Declaration::owner).isPresent()
                || needsAny(
                        moved,
                        file.declarations().stream()
                                .filter(other ->
                                        !other.isLocal() && other.owner().isPresent()))
                || needsPrivateMember(moved)) {
            return Optional.empty();
        }
        Optional<SourceFile> sibling = sibling(moved)
                .filter(other -> other.declarations().stream()
                        .anyMatch(type -> type.has(Declaration.Trait.NAMES_FILE)
                                && type.node().text().matches("(?s)public (final )?class .*")));
        return Optional.of(sibling.map(other ->
                        cut.and(other.path(), TextEdit.insert(other.content().lastIndexOf("\n}") + 1, "\n" + text)))
                .orElseGet(() -> cut.creating(
                        folderOf(file.path()) + "Relocated.java",
                        packageOf(file).map(name -> "package " + name + ";\n\n").orElse("")
                                + "public final class Relocated {\n" + text + "}\n")));
    }

    private static boolean needsPrivateMember(Declaration moved) {
        Set<String> names = moved.node().tokens().stream().map(Node::text).collect(Collectors.toSet());
        return moved.file().declarations().stream()
                .anyMatch(other -> names.contains(other.name())
                        && other.kind() != Kind.VARIABLE
                        && other.file().text().line(Trees.lineOf(other).index()).contains("private "));
    }

    private Optional<UserEdit> goFunction(Declaration moved, UserEdit cut, String text) {
        String folder = folderOf(moved.file().path());
        if (moved.kind() != Kind.FUNCTION
                || moved.owner().isPresent()
                || moved.file().path().endsWith("_test.go")
                || moved.file().content().contains("//go:build")) {
            return Optional.empty();
        }
        if (moved.qualifier().isEmpty()
                && Character.isUpperCase(moved.name().charAt(0))
                && !needsAny(
                        moved,
                        filesIn(folder)
                                .flatMap(path -> checkout.parse(checkout.files(), path).stream())
                                .flatMap(file -> file.declarations().stream())
                                .filter(other -> other.owner().isEmpty()
                                        && other.qualifier().isEmpty()
                                        && !Trees.isInImport(other.nameNode())))) {
            return Optional.of(cut.creating(folder + "relocated/relocated.go", "package relocated\n\n" + text));
        }
        return packageOf(moved.file())
                .filter(unused -> random.nextInt(WITHIN_PACKAGE) == 0)
                .map(name -> cut.creating(folder + "relocated.go", "package " + name + "\n\n" + text));
    }

    private Optional<UserEdit> topLevel(Declaration moved, UserEdit cut, String text) {
        SourceFile file = moved.file();
        boolean isPython = checkout.dialect() == Dialect.PYTHON;
        // Python cannot import back from the old file, as that imports the new one.
        Stream<Declaration> outOfReach = file.declarations().stream()
                .filter(other -> other.owner().isEmpty() && !other.isLocal() && !Trees.isInImport(other.nameNode()))
                .filter(other -> isPython || !isExported(other) || other.name().equals(moved.name()));
        if (moved.owner().isPresent() || !(isPython || isExported(moved)) || needsAny(moved, outOfReach)) {
            return Optional.empty();
        }
        String future = "from __future__ import annotations\n";
        return Optional.of(sibling(moved)
                .filter(other -> !isPython && !other.path().matches(".*\\.(test|d)\\.tsx?"))
                .map(other ->
                        cut.and(other.path(), TextEdit.insert(other.content().length(), "\n" + text)))
                .orElseGet(() -> cut.creating(
                        folderOf(file.path()) + "relocated."
                                + FileName.of(file.path()).extension(),
                        (file.content().contains(future) ? future + "\n\n" : "") + text)));
    }

    private static boolean isExported(Declaration declaration) {
        return declaration
                .nameNode()
                .ancestor("export_statement")
                .filter(export -> export.childOfType("default").isEmpty())
                .isPresent();
    }

    /** Whether its code has the plain name of one of the others, or one of them has its name. */
    private static boolean needsAny(Declaration moved, Stream<Declaration> others) {
        Set<String> names = moved.node().tokens().stream()
                .filter(token -> token.isName()
                        && (token.start() == 0 || moved.file().content().charAt(token.start() - 1) != '.'))
                .map(Node::text)
                .collect(Collectors.toSet());
        return others.anyMatch(other -> names.contains(other.name())
                && !(other.file().path().equals(moved.file().path())
                        && moved.node().span().contains(other.nameNode().span())));
    }

    /** Half of the time, another file of its folder that does not have its name. */
    private Optional<SourceFile> sibling(Declaration moved) {
        List<String> paths = filesIn(folderOf(moved.file().path())).toList();
        return checkout.parse(checkout.files(), paths.get(random.nextInt(paths.size())))
                .filter(other ->
                        random.nextBoolean() && other.occurrences(moved.name()).isEmpty());
    }

    Optional<UserEdit> file(SourceFile file) {
        String folder = folderOf(file.path());
        String name = file.path().substring(folder.length());
        UserEdit edit = UserEdit.of("moved `" + nameOf(file) + "` to another path", file);
        return switch (checkout.dialect()) {
            case JAVA -> {
                Matcher line = PACKAGE.matcher(file.content());
                yield line.find()
                        ? Optional.of(edit.and(file.path(), TextEdit.insert(line.end(), ".relocated"))
                                .moving(Map.of(file.path(), folder + "relocated/" + name)))
                        : Optional.empty();
            }
            // A file's name means nothing to Go, so its whole package moves.
            case GO ->
                Optional.of(folder)
                        .filter(own -> !own.isEmpty())
                        .map(own -> edit.moving(filesIn(own)
                                .collect(Collectors.toMap(
                                        path -> path,
                                        path -> folderOf(own.substring(0, own.length() - 1)) + "relocated/"
                                                + nameOf(file) + "/" + path.substring(own.length())))));
            case PYTHON, TYPESCRIPT -> {
                if (name.matches("(__\\w+__|conftest|index)\\..*|.*\\.(test|d)\\.tsx?")) {
                    yield Optional.empty();
                }
                if (random.nextBoolean()) {
                    yield Optional.of(edit.moving(Map.of(file.path(), folder + "plain_" + name)));
                }
                UserEdit moved = edit.moving(Map.of(file.path(), folder + "relocated/" + name));
                yield Optional.of(
                        checkout.dialect() == Dialect.PYTHON
                                ? moved.creating(folder + "relocated/__init__.py", "")
                                : moved);
            }
        };
    }

    /** What others call a file when they import it. */
    String nameOf(SourceFile file) {
        String[] parts = file.path().split("/", -1);
        return checkout.dialect() == Dialect.GO && parts.length > 1
                ? parts[parts.length - 2]
                : parts[parts.length - 1].replaceFirst("\\.\\w+$", "");
    }

    /** A Java file's move, crudely finished with imports. It compiles unless the class needs its old package's access. */
    Map<String, Text> withImports(SourceFile moved, Map<String, Text> edited) {
        String old = packageOf(moved).orElseThrow();
        String type = old + ".relocated." + nameOf(moved);
        Map<String, Text> files = new TreeMap<>(edited);
        for (String path : Checkout.pathsWith(edited, nameOf(moved))) {
            files.computeIfPresent(
                    path,
                    (unused, text) -> Text.of(Checkout.word(old + "." + nameOf(moved))
                            .matcher(text.content())
                            .replaceAll(Matcher.quoteReplacement(type))
                            .replace("package " + old + ";", "package " + old + "; import " + type + ";")
                            .replace(
                                    "package " + old + ".relocated;",
                                    "package " + old + ".relocated; import " + old + ".*;")));
        }
        return files;
    }

    private Stream<String> filesIn(String folder) {
        return checkout.files().keySet().stream()
                .filter(path ->
                        folderOf(path).equals(folder) && checkout.dialect().isOf(path));
    }

    private static Optional<String> packageOf(SourceFile file) {
        return PACKAGE.matcher(file.content()).results().findFirst().map(line -> line.group(1));
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
