package dev.coedpilot.server.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.text.Encoding;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.server.patch.EncodingCheck;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.documents.Roots;
import dev.coedpilot.server.session.flags.ReadyFix;
import dev.coedpilot.server.session.status.StatusReporter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps back the fixes that could spoil a file by its encoding.
 *
 * @param edited the files that fixes may have their text from
 */
record EncodingGuard(Documents documents, Roots roots, Supplier<Set<String>> edited, StatusReporter status) {
    /** In Shift-JIS, GBK and Big5, a wide character's second byte may look like ASCII. */
    private static final Pattern MAYBE_WIDE = Pattern.compile("\\P{ASCII}[0-~]");

    /** It tells the user why not, once for each reason. */
    boolean allows(ReadyFix fix) {
        Optional<String> objection = objection(fix);
        objection.ifPresent(why -> status.warn("CoEdPilot withholds a fix, as " + why));
        return objection.isEmpty();
    }

    Optional<String> objection(ReadyFix fix) {
        return fix.changes().files().stream()
                .flatMap(patch ->
                        objection(patch, requireNonNull(fix.documents().get(patch.path()))).stream())
                .findFirst();
    }

    /** By the paths of the files that have one. */
    Map<String, String> objections(ReadyFix fix) {
        Map<String, String> byPath = new HashMap<>();
        fix.changes()
                .files()
                .forEach(patch -> objection(
                                patch, requireNonNull(fix.documents().get(patch.path())))
                        .ifPresent(why -> byPath.put(patch.path(), why)));
        return byPath;
    }

    /** Why a file may not get a new name. */
    Optional<String> objectionToName(String path, String newPath) {
        return checkFor(path).objectionToName(path, newPath);
    }

    private Optional<String> objection(FilePatch patch, Document document) {
        if (!document.isGuessed() && EncodingCheck.addsOnlyAscii(patch)) {
            return Optional.empty();
        }
        EncodingCheck check = checkFor(patch.path());
        String name = nameOf(patch.path());
        Optional<FileContent> stored =
                Roots.file(patch.path()).flatMap(file -> ProjectFolder.read(file, check.configured()));
        if (!document.isGuessed()) {
            // Of a file that is open but new, or unknown on disk, only the editor can tell what it holds.
            return check.objection(
                    patch,
                    name,
                    stored.map(FileContent::encoding).filter(Encoding::isKnown).orElse(Encoding.of(UTF_8)));
        }
        ReadyFix own = new ReadyFix(new ChangeSet(List.of(patch)), Map.of(patch.path(), document), "");
        // An editor may count a byte order mark that it cannot trust as characters of the first line.
        boolean hasSureColumns = own.isSafe()
                && own.edits().get(0).splices().stream()
                        .noneMatch(each -> followsWide(document, each.startLine(), each.startColumn())
                                || followsWide(document, each.endLine(), each.endColumn()))
                && (stored.filter(file -> !file.mark().isEmpty()).isEmpty()
                        || patch.withImports().stream()
                                .allMatch(each -> each.range().start() > 0));
        return hasSureColumns ? check.objection(patch, name, Encoding.LATIN_1) : Optional.of(check.unknown(name));
    }

    private static boolean followsWide(Document document, int line, int column) {
        RawText raw = document.raw();
        return MAYBE_WIDE
                .matcher(raw.content())
                .region(raw.offset(line, 0), raw.offset(line, column))
                .find();
    }

    /** A path as short as the workspace allows. */
    String nameOf(String path) {
        return Roots.file(path)
                .flatMap(file -> roots.folders().stream()
                        .filter(file::startsWith)
                        .findFirst()
                        .map(root -> Roots.pathOf(root.relativize(file))))
                .orElse(path);
    }

    private EncodingCheck checkFor(String path) {
        return new EncodingCheck(
                Roots.file(path).map(roots::charsetOf).orElse(UTF_8),
                () -> edited.get().stream()
                        .flatMap(source -> documents.find(source).stream())
                        .filter(Document::isGuessed)
                        .collect(Collectors.toMap(
                                source -> nameOf(source.path()), Document::text, (one, other) -> one)));
    }
}
