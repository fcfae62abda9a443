package dev.coedpilot.server.patch;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.engine.workspace.Snapshot;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a working tree as they are stored, each read once and checked against what the fixes were made for. */
public final class WorkingFiles {
    private final Path top;
    private final Snapshot snapshot;
    private final Map<String, Checked> checked = new HashMap<>();

    /** @param text the very one of the last fix, as the next mostly has it too and then compares at no cost */
    private record Checked(Text text, FileContent content) {}

    public WorkingFiles(Path top, Snapshot snapshot) {
        this.top = top;
        this.snapshot = snapshot;
    }

    public Path top() {
        return top;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** Without the options that the file's encoding cannot store; empty if that is all of them. */
    public Optional<Suggestion> storable(Suggestion suggestion) {
        List<Option> options = suggestion.options().stream()
                .filter(option -> canStore(suggestion.fix(option, snapshot)))
                .toList();
        return options.isEmpty() ? Optional.empty() : Optional.of(new Suggestion(suggestion.location(), options));
    }

    /** Whether the files' encodings have every new character. The fix may be for later texts of them. */
    public boolean canStore(ChangeSet fix) {
        return fix.files().stream()
                .allMatch(patch -> patch.withImports().stream()
                        .map(Replacement::lines)
                        .allMatch(stored(patch.path()).content()::canHold));
    }

    /** Whether renaming a file would replace none, not even one that no scan takes. */
    public boolean canRename(String path, String newPath) {
        return !Files.exists(top.resolve(newPath), LinkOption.NOFOLLOW_LINKS)
                || PatchWriter.differsInCaseOnly(top.resolve(path), top.resolve(newPath));
    }

    /** The file as it is stored, which must have the text that the patch is for. */
    public FileContent read(FilePatch patch) {
        Checked file = stored(patch.path());
        if (!file.text().equals(patch.base())) {
            throw changed(patch.path());
        }
        checked.put(patch.path(), new Checked(patch.base(), file.content()));
        return file.content();
    }

    private Checked stored(String path) {
        return checked.computeIfAbsent(
                path,
                unused -> ProjectFolder.read(top.resolve(path))
                        .filter(file -> file.text().equals(snapshot.text(path)))
                        .map(file -> new Checked(snapshot.text(path), file))
                        .orElseThrow(() -> changed(path)));
    }

    private static BadInputException changed(String path) {
        return new BadInputException(path + " changed while the suggestions were made; run the command again");
    }

    /** In the order of their paths. */
    public List<FileUpdate> updates(ChangeSet changes) {
        return updates(Map.of(), contents(changes), Plan.NOTHING, Plan.NOTHING);
    }

    /** What turns the files that one plan has written into those of another. */
    public List<FileUpdate> updates(Plan written, Plan wanted) {
        return updates(contents(written.changes()), contents(wanted.changes()), written, wanted);
    }

    private List<FileUpdate> updates(
            Map<String, FileContent> before, Map<String, FileContent> after, Plan written, Plan wanted) {
        return Stream.of(before, after, written.newPaths(), wanted.newPaths())
                .flatMap(byPath -> byPath.keySet().stream())
                .distinct()
                .sorted()
                .map(path -> new FileUpdate(
                        written.newPathOf(path),
                        before.getOrDefault(path, stored(path).content()),
                        wanted.newPathOf(path),
                        after.getOrDefault(path, stored(path).content())))
                .filter(update -> update.isRename() || update.changesContent())
                .toList();
    }

    private Map<String, FileContent> contents(ChangeSet changes) {
        return changes.files().stream()
                .collect(Collectors.toMap(FilePatch::path, patch -> read(patch).replace(patch.withImports())));
    }
}
