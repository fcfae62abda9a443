package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import java.util.List;
import java.util.Optional;

/** A fix that was written for an earlier text of a file. */
sealed interface Remedy {
    double confidence();

    /** What it does to the file as it is now; empty if the lines that it changes have changed. */
    Optional<Rewriting> in(View view);

    /** Whether it has been applied although its flag's lines are still there. */
    boolean isAppliedIn(View view);

    static List<Remedy> of(Anchor anchor, List<Option> options) {
        return options.stream()
                .<Remedy>map(option -> new OfPlace(anchor, option))
                .toList();
    }

    static List<Remedy> of(ReviewRequest request, Revision revision) {
        return revision.options().stream()
                .<Remedy>map(option -> new OfComment(
                        request,
                        option.parts(request.code()),
                        new FileChange(request.path(), request.code(), option.appliedTo(request.code())),
                        option.confidence()))
                .toList();
    }

    record OfPlace(Anchor anchor, Option option) implements Remedy {
        @Override
        public double confidence() {
            return option.confidence();
        }

        @Override
        public Optional<Rewriting> in(View view) {
            return view.rewriting(anchor, option);
        }

        @Override
        public boolean isAppliedIn(View view) {
            return false;
        }
    }

    /** Each part is followed alone, so that the fixes of several comments in one function outlast each other. */
    record OfComment(ReviewRequest request, List<Replacement> parts, FileChange change, double confidence)
            implements Remedy {
        @Override
        public Optional<Rewriting> in(View view) {
            List<Replacement> moved = moved(view);
            return view.document(request.path())
                    .filter(document -> moved.size() == parts.size())
                    .map(document -> new Rewriting(
                            document,
                            List.of(Replacement.spanning(moved, document.text())),
                            request.comment().excerpt()));
        }

        @Override
        public boolean isAppliedIn(View view) {
            return moved(view).isEmpty()
                    && view.document(request.path())
                            .filter(document -> change.isMadeIn(document.text()))
                            .isPresent();
        }

        private List<Replacement> moved(View view) {
            return parts.stream()
                    .flatMap(part -> view
                            .find(new Anchor(new Place(request.path(), part.range()), request.code()))
                            .map(now -> new Replacement(now.range(), part.lines()))
                            .stream())
                    .toList();
        }
    }
}
