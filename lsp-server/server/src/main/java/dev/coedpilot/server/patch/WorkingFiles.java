package dev.coedpilot.server.patch;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.engine.workspace.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files of a working tree, read again at the last moment and checked against what the suggestions were made for. */
public record WorkingFiles(Path top, Snapshot snapshot) {
    /** Without the options that the file's encoding cannot store; empty if that is all of them. */
    public Optional<Suggestion> storable(Suggestion suggestion) {

        List<Option> options = suggestion.options().stream()
                .filter(option -> canStore(suggestion.fix(option, snapshot)))
                .toList();
        return options.isEmpty() ? Optional.empty() : Optional.of(new Suggestion(suggestion.location(), options));
    }

    /** Whether the files' encodings have every new character. */
    public boolean canStore(ChangeSet fix) {
        return fix.files().stream()
                .allMatch(patch ->
                        patch.withImports().stream().map(Replacement::lines).allMatch(read(patch)::canHold));
    }

    /** The file as it is stored, which must still have the text that the patch is for. */
    public FileContent read(FilePatch patch) {
        String path = patch.path();
        return ProjectFolder.read(top.resolve(path))
                .filter(file -> file.text().equals(patch.base()))
                .orElseThrow(() -> new BadInputException(
                        path + " changed while the suggestions were made; run the command again"));
    }
}
