package dev.coedpilot.server.session.flags;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.server.session.documents.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A fix that was written for earlier texts of its files.
 *
 * @param isSure whether it may be applied along with others, without being shown
 * @param comment the review comment that it answers; empty if none
 */
public record AnchoredFix(ChangeSet changes, double confidence, boolean isSure, String comment) {
    public static List<AnchoredFix> of(Anchor anchor, List<Option> options) {
        return options.stream()
                .flatMap(option -> ChangeSet.of(anchor.place(), anchor.text(), option)
                        .map(changes -> new AnchoredFix(changes, option.confidence(), option.isSure(), ""))
                        .stream())
                .toList();
    }

    public static List<AnchoredFix> of(ReviewRequest request, Revision revision) {
        return revision.options().stream()
                .map(option -> new AnchoredFix(
                        option.fix(request),
                        option.confidence(),
                        /* isSure= */ false,
                        request.comment().excerpt()))
                .toList();
    }

    public static AnchoredFix ofKnown(ChangeSet changes) {
        return new AnchoredFix(changes, 1, /* isSure= */ true, "");
    }

    /** What it does to the files as they are now; empty if any lines that it changes have changed. */
    public Optional<ReadyFix> in(CurrentFiles files) {
        List<FilePatch> moved = new ArrayList<>();
        Map<String, Document> documents = new HashMap<>();
        for (FilePatch patch : changes.files()) {
            files.document(patch.path()).ifPresent(now -> {
                documents.put(patch.path(), now);
                patch.movedTo(now.text(), files.diff(patch.base(), now)).ifPresent(moved::add);
            });
        }
        return moved.size() == changes.files().size()
                ? Optional.of(new ReadyFix(new ChangeSet(moved), documents, comment))
                : Optional.empty();
    }

    /** Whether it has been applied, which may leave its flag's own lines as they were. */
    boolean isAppliedIn(CurrentFiles files) {
        return changes.files().stream()
                .allMatch(patch -> files.document(patch.path())
                        .filter(now -> patch.replacements().stream()
                                        .filter(part -> !patch.base()
                                                .lines(part.range())
                                                .equals(part.lines()))
                                        .allMatch(part -> files.diff(patch.base(), now)
                                                .follow(part.range())
                                                .isEmpty())
                                && patch.change().isMadeIn(now.text()))
                        .isPresent());
    }
}
