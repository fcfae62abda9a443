package dev.coedpilot.server.session.known;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Namesakes;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.session.project.Folders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The namesakes of the changes so far. The lane forgets a finished change, but its edit lasts longer, and would send the
 * guessed lane after all that only has the same name.
 */
final class LastingNamesakes {
    private final Folders folders;
    private List<Namesakes> kept = List.of();
    private Snapshot texts = Snapshot.EMPTY;

    LastingNamesakes(Folders folders) {
        this.folders = folders;
    }

    /** Those that were just found, and the earlier ones whose names a prior edit still replaces. */
    List<Namesakes> with(List<Namesakes> found, PredictionInput input) {
        Set<String> renewed = found.stream().map(Namesakes::name).collect(Collectors.toSet());
        Map<String, Diff> diffs = new HashMap<>();
        Stream<Namesakes> earlier = kept.stream()
                .filter(each -> !renewed.contains(each.name())
                        && editsOf(each, input).findAny().isPresent())
                .map(each -> new Namesakes(
                        each.name(),
                        each.lines().stream()
                                .flatMap(line -> moved(line, input.snapshot(), diffs).stream())
                                .collect(Collectors.toSet()),
                        each.isLocal()));
        kept = Stream.concat(found.stream(), earlier).toList();
        texts = input.snapshot();
        return kept.stream().map(each -> inEditedFolders(each, input)).toList();
    }

    /** Nothing tells a resolver how one folder of the workspace imports another, so it may take that for a library. */
    private Namesakes inEditedFolders(Namesakes all, PredictionInput input) {
        Set<Optional<Path>> edited =
                editsOf(all, input).map(edit -> folders.folderOf(edit.path())).collect(Collectors.toSet());
        return new Namesakes(
                all.name(),
                all.lines().stream()
                        .filter(line -> edited.contains(folders.folderOf(line.path())))
                        .collect(Collectors.toSet()),
                all.isLocal());
    }

    private static Stream<Edit> editsOf(Namesakes namesakes, PredictionInput input) {
        return input.edits().stream()
                .filter(edit -> edit.change().before().stream().anyMatch(line -> line.contains(namesakes.name())));
    }

    private Optional<FileLine> moved(FileLine line, Snapshot now, Map<String, Diff> diffs) {
        return texts.find(line.path())
                .flatMap(old -> now.find(line.path())
                        .map(text -> diffs.computeIfAbsent(
                                line.path(), path -> old.equals(text) ? new Diff(List.of()) : Diff.between(old, text))))
                .flatMap(diff -> diff.follow(line.asLine().range()))
                .map(range -> new FileLine(line.path(), range.start()));
    }
}
