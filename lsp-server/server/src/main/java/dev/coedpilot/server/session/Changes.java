package dev.coedpilot.server.session;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.analysis.Analysis;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.DocumentChangedException;
import dev.coedpilot.server.session.documents.DocumentEdit;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.documents.Roots;
import dev.coedpilot.server.session.flags.CurrentFiles;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.flags.ReadyFix;
import dev.coedpilot.server.session.flags.UnfinishedChange;
import dev.coedpilot.server.session.known.KnownChanges;
import dev.coedpilot.server.session.known.KnownResult;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The known changes that are unfinished, and the edits that finish them. Nothing here needs the model. */
public final class Changes {
    private final Documents documents;
    private final Analysis analysis;
    private final KnownChanges known;
    private final Flags flags;
    private final FixOffers offers;

    Changes(Documents documents, Analysis analysis, KnownChanges known, Flags flags, FixOffers offers) {
        this.documents = documents;
        this.analysis = analysis;
        this.known = known;
        this.flags = flags;
        this.offers = offers;
    }

    /** @param uri with {@code newUri}, a file to rename after the edits */
    public record Rename(String uri, String newUri) {}

    /** @param unresolved the places that it leaves to the user, in the texts before the edits */
    public record Finish(List<DocumentEdit> edits, Optional<Rename> rename, List<Flag> unresolved) {}

    /** @param finish offers it for the files as they are at that time, or throws {@link DocumentChangedException} */
    public record Update(String changeId, String title, Supplier<Finish> finish) {}

    /** As they are after all that the client has sent. */
    public CompletableFuture<KnownResult> list() {
        return analysis.look((project, model, cancellation) -> known.check(project.input(cancellation), cancellation));
    }

    /**
     * It is worked out anew from the present texts.
     *
     * @param values what calls pass for new parameters, by their names
     * @param renamesFiles whether the client can
     */
    public CompletableFuture<Finish> finish(String id, Map<String, String> values, boolean renamesFiles) {
        Map<String, Document> open = documents.openNow();
        return analysis.requestWithoutModel((project, model, cancellation) -> {
            UnfinishedChange change = known.find(project.input(cancellation), values, cancellation).changes().stream()
                    .filter(each -> each.id().equals(id))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("there is no unfinished change " + Printable.line(id)));
            CurrentFiles files = new CurrentFiles(documents);
            Stream.concat(
                            Stream.of(change.origin().path()),
                            change.places().stream().map(Flag::path))
                    .distinct()
                    .flatMap(path -> documents.findOpen(path).stream())
                    .filter(now -> open.containsKey(now.path())
                            && !now.text().equals(open.get(now.path()).text()))
                    .findFirst()
                    .ifPresent(changed -> {
                        throw new DocumentChangedException(changed.uri());
                    });
            return offer(change, files, renamesFiles);
        });
    }

    /**
     * For the last round's changes that were made on some lines, or have a flag there. It never waits.
     *
     * @param flagged the ids of the latter
     */
    public List<Update> on(LineRange lines, Document document, Set<String> flagged, boolean renamesFiles) {
        CurrentFiles files = new CurrentFiles(documents).through(document);
        return flags.changes().stream()
                .filter(change -> flagged.contains(change.id())
                        || change.declaration()
                                .filter(anchor -> anchor.path().equals(document.path()))
                                .flatMap(files::find)
                                .filter(now -> now.range().isOn(lines))
                                .isPresent())
                .filter(change ->
                        ready(change, files).filter(offers.guard()::allows).isPresent())
                .flatMap(change -> title(change, renamesFiles)
                        .map(title -> new Update(change.id(), title, () -> {
                            CurrentFiles later = new CurrentFiles(documents);
                            documents.openAs(document.uri()).ifPresent(later::through);
                            return offer(change, later, renamesFiles);
                        }))
                        .stream())
                .toList();
    }

    private Optional<String> title(UnfinishedChange change, boolean renamesFiles) {
        Optional<String> newName = rename(change, renamesFiles)
                .map(rename -> Printable.line(FileName.of(rename.newPath()).name()));
        return change.fix().changes().files().isEmpty()
                ? newName.map(name -> "Rename the file to " + name)
                : Optional.of("Update " + Printable.count(change.fixedPlaces(), "usage")
                        + newName.map(name -> " and rename the file to " + name).orElse(""));
    }

    /** It never goes over another file. */
    private Optional<UnfinishedChange.FileRename> rename(UnfinishedChange change, boolean renamesFiles) {
        return change.fileRename()
                .filter(rename -> renamesFiles
                        && offers.guard()
                                .objectionToName(change.origin().path(), rename.newPath())
                                .isEmpty()
                        && Roots.file(rename.newPath()).filter(Files::notExists).isPresent());
    }

    /** Empty if its declaration or one of its places has changed. */
    private static Optional<ReadyFix> ready(UnfinishedChange change, CurrentFiles files) {
        return change.declaration().isPresent()
                        && files.find(change.declaration().get()).isEmpty()
                ? Optional.empty()
                : change.fix().in(files);
    }

    private Finish offer(UnfinishedChange change, CurrentFiles files, boolean renamesFiles) {
        String uri = documents.uriOf(change.origin().path());
        ReadyFix fix = ready(change, files).orElseThrow(() -> new DocumentChangedException(uri));
        offers.guard().objection(fix).ifPresent(why -> {
            throw new BadInputException("the change cannot be finished, as " + Printable.line(why));
        });
        Optional<UnfinishedChange.FileRename> rename = rename(change, renamesFiles);
        return new Finish(
                offers.offer(fix),
                rename.map(own -> new Rename(uri, documents.uriOf(own.newPath()))),
                change.places().stream()
                        .filter(place -> place.isUnresolved()
                                && rename.filter(own -> own.place().equals(place))
                                        .isEmpty())
                        .toList());
    }
}
