package dev.coedpilot.server.patch;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import dev.coedpilot.engine.workspace.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The files of a working tree, read again at the last moment and checked against what the suggestions were made for. */
public record WorkingFiles(Path top, Snapshot snapshot) {
    /** Without the options that the file's encoding cannot store; empty if that is all of them. */
    public Optional<Suggestion> storable(Suggestion suggestion) {
        FileContent file = read(suggestion.place().path());
        List<Option> options = suggestion.options().stream()
                .filter(option -> file.canHold(option.lines()))
                .toList();
        return options.isEmpty() ? Optional.empty() : Optional.of(new Suggestion(suggestion.location(), options));
    }

    /** The best option of each suggestion. Where two collide, the earlier one wins. */
    public List<FilePatch> patches(List<Suggestion> suggestions) {
        Map<String, List<Suggestion>> byFile = new TreeMap<>();
        for (Suggestion suggestion : suggestions) {
            List<Suggestion> taken = byFile.computeIfAbsent(suggestion.place().path(), path -> new ArrayList<>());
            if (taken.stream().noneMatch(better -> better.place().collidesWith(suggestion.place()))) {
                taken.add(suggestion);
            }
        }
        return byFile.entrySet().stream()
                .map(file -> patch(file.getKey(), file.getValue()))
                .toList();
    }

    public FileContent read(String path) {
        return ProjectFolder.read(top.resolve(path))
                .filter(file -> file.text().equals(snapshot.text(path)))
                .orElseThrow(() -> new BadInputException(
                        path + " changed while the suggestions were made; run the command again"));
    }

    private FilePatch patch(String path, List<Suggestion> suggestions) {
        FileContent before = read(path);
        FileContent after = before;
        // From the bottom up, so that no change moves the lines of the next.
        Comparator<LineRange> topDown =
                Comparator.comparingInt(LineRange::start).thenComparingInt(LineRange::end);
        for (Suggestion suggestion : suggestions.stream()
                .sorted(Comparator.comparing(each -> each.place().range(), topDown.reversed()))
                .toList()) {
            after = after.replace(suggestion.place().range(), suggestion.best().lines());
        }
        return new FilePatch(path, before, after, suggestions.size());
    }
}
