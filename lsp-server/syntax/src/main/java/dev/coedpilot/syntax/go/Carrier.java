package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.Carried;
import dev.coedpilot.engine.syntax.Fixer.Position;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Imported;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Packages.Import;
import dev.coedpilot.syntax.go.Packages.PackageId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes code so that its names mean at another place what they do where it is from. */
record Carrier(Program program) {
    private static final Set<String> USUAL_PACKAGES =
            Set.of("bytes", "context", "errors", "fmt", "io", "log/slog", "math", "net/http", "os", "strings", "time");

    Optional<Carried> carry(String code, Position from, Position to) {
        // Only its place tells a parameter `a *b` from a product.
        Node origin = from.file().root().at(from.offset());
        boolean isParameter = origin.ancestor("parameter_list").isPresent();
        return parse(from.file(), "func _(", code, ")")
                .filter(unused -> isParameter)
                .or(() -> parse(from.file(), "var _ = ", code, ""))
                .or(() -> parse(from.file(), "func _(", code, ")"))
                .flatMap(snippet -> carry(snippet, from, to));
    }

    private record Snippet(SourceFile file, Span code) {}

    private static Optional<Snippet> parse(SourceFile like, String prefix, String code, String suffix) {
        SourceFile file = new SourceFile(like.path(), like.language(), Text.of(prefix + code + suffix));
        Span span = new Span(prefix.length(), prefix.length() + code.length());
        return file.errors().isEmpty() && span.end() < file.content().length()
                ? Optional.of(new Snippet(file, span))
                : Optional.empty();
    }

    private Optional<Carried> carry(Snippet snippet, Position from, Position to) {
        ImportEdits imports = new ImportEdits(program, to.file());
        Scopes own = new Scopes(snippet.file());
        boolean staysInPackage = program.packages.of(from.file()).equals(program.packages.of(to.file()));
        StringBuilder text = new StringBuilder();
        int done = snippet.code().start();
        for (Node name : snippet.file().root().tokensIn(snippet.code())) {
            if (!name.isName()
                    || Trees.isIn(
                            name,
                            "name",
                            "parameter_declaration",
                            "variadic_parameter_declaration",
                            "field_declaration")
                    || own.declaredBy(name).isPresent()
                    || own.local(name.text(), name.start()).isPresent()) {
                continue;
            }
            boolean isField = Trees.isKey(name)
                    && name.ancestor("composite_literal")
                            .flatMap(literal -> literal.childOfType("map_type"))
                            .isEmpty();
            if (isField || Trees.operandBefore(name).isPresent()) {
                if (!staysInPackage && !Trees.isExported(name.text())) {
                    return Optional.empty();
                }
                continue;
            }
            Meaning meaning = program.names.plain(from.file(), name.text(), from.offset());
            Optional<Node> member =
                    Trees.nameAfter(name).filter(unused -> meaning.declaration().isEmpty());
            Optional<String> written = member.isPresent()
                    ? qualified(meaning, name.text(), member.get().text(), from, to, imports)
                    : plain(meaning, name.text(), to, imports);
            if (written.isEmpty()) {
                return Optional.empty();
            }
            text.append(snippet.file().content(new Span(done, name.start()))).append(written.get());
            done = member.orElse(name).end();
        }
        text.append(snippet.file().content(new Span(done, snippet.code().end())));
        return Optional.of(new Carried(text.toString(), imports.edits()));
    }

    private Optional<String> plain(Meaning meaning, String name, Position to, ImportEdits imports) {
        if (meaning != Other.PREDECLARED && !(meaning instanceof Declared)) {
            return Optional.empty();
        } else if (meaning.equals(program.names.plain(to.file(), name, to.offset()))) {
            return Optional.of(name);
        }
        return meaning.declaration()
                .filter(program::isTopLevel)
                .flatMap(declaration -> reference(declaration, to, imports));
    }

    private Optional<String> qualified(
            Meaning qualifier, String name, String member, Position from, Position to, ImportEdits imports) {
        if (qualifier instanceof Imported found) {
            Import imported = found.imported();
            return imported.folder().isEmpty()
                    ? imports.qualifier(imported.path(), name, imported.hasAlias(), to.offset())
                            .map(prefix -> prefix + member)
                    : program.names
                            .inImport(from.file(), imported, member)
                            .declaration()
                            .flatMap(declaration -> reference(declaration, to, imports));
        }
        return USUAL_PACKAGES.stream()
                .filter(path ->
                        qualifier == Other.MISSING && Packages.usualName(path).equals(name))
                .findFirst()
                .flatMap(path -> imports.qualifier(path, name, /* isAlias= */ false, to.offset()))
                .map(prefix -> prefix + member);
    }

    private Optional<String> reference(Declaration target, Position to, ImportEdits imports) {
        PackageId home = program.packages.of(target.file());
        PackageId user = program.packages.of(to.file());
        if (home.equals(user)) {
            return Optional.of(target.name())
                    .filter(name ->
                            program.names.plain(to.file(), name, to.offset()).equals(new Declared(target)));
        }
        return importable(target, home, user)
                .filter(unused -> !reaches(home, user, Map.of()))
                .flatMap(path -> imports.qualifier(path, home.name(), /* isAlias= */ false, to.offset()))
                .map(prefix -> prefix + target.name());
    }

    /** The path by which another package gets at a declaration, if it is allowed to. */
    Optional<String> importable(Declaration target, PackageId home, PackageId user) {
        int internal = ("/" + home.folder()).lastIndexOf("/internal/");
        boolean isAllowed = Trees.isExported(target.name())
                && !home.name().equals("main")
                && !home.name().endsWith("_test")
                && (!Packages.isTest(target.file().path()) || home.folder().equals(user.folder()))
                && (internal < 0 || user.folder().startsWith(home.folder().substring(0, internal)))
                && (program.packages.moduleFolder(home.folder()).equals(program.packages.moduleFolder(user.folder()))
                        || importsOf(user).anyMatch(home::equals));
        return program.packages.importPath(home.folder()).filter(unused -> isAllowed);
    }

    /** Whether one package imports another, however indirectly, also by imports that are about to be written. */
    boolean reaches(PackageId from, PackageId to, Map<PackageId, Set<PackageId>> planned) {
        Set<PackageId> seen = new HashSet<>(Set.of(from));
        Deque<PackageId> open = new ArrayDeque<>(seen);
        while (!open.isEmpty() && !seen.contains(to)) {
            PackageId id = open.pop();
            Stream.concat(importsOf(id), planned.getOrDefault(id, Set.of()).stream())
                    .forEach(next -> {
                        if (seen.add(next)) {
                            open.add(next);
                        }
                    });
        }
        return seen.contains(to);
    }

    /** One that nothing uses any more is about to go. */
    private Stream<PackageId> importsOf(PackageId id) {
        return program.files(program.packages.paths(id).stream().filter(path -> !Packages.isTest(path))).stream()
                .flatMap(file -> program.packages.imports(file).stream()
                        .filter(each -> each.name().matches("[._]")
                                || !file.names(each.name()).isEmpty()))
                .flatMap(each -> program.packages.target(each).stream());
    }
}
