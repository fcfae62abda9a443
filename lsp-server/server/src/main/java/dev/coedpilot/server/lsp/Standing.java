package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.text.Place;
import dev.coedpilot.protocol.EditLocation;
import dev.coedpilot.protocol.FixPreview;
import dev.coedpilot.protocol.StandingLocation;
import dev.coedpilot.protocol.StandingResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Tells where the flags and the listed locations are now, for a client that shows them. It never waits. */
record Standing(Documents documents, Flags flags, Listing listing) {
    StandingResult now() {
        View view = new View(documents);
        List<Flag> flagged =
                flags.all().stream().filter(flag -> view.find(flag).isPresent()).toList();
        List<Place> taken = new ArrayList<>();
        List<StandingLocation> locations = new ArrayList<>();
        for (Flag flag : flagged) {
            View.Lines lines = view.find(flag).orElseThrow();
            taken.add(lines.place());
            locations.add(new StandingLocation(
                    convert(Listing.Listed.of(flag), lines, /* flagged= */ true),
                    previews(flag, view),
                    flagged.stream()
                            .filter(other -> !other.id().equals(flag.id()) && flag.goesWith(other))
                            .map(Flag::id)
                            .toList()));
        }
        for (Listing.Listed listed : listing.all()) {
            view.find(listed.anchor())
                    .filter(lines -> taken.stream().noneMatch(lines.place()::collidesWith))
                    .ifPresent(lines -> locations.add(
                            new StandingLocation(convert(listed, lines, /* flagged= */ false), List.of(), List.of())));
        }
        locations.sort(Comparator.comparingDouble(each -> -each.location().confidence()));
        return new StandingResult(locations);
    }

    private static List<FixPreview> previews(Flag flag, View view) {
        return flag.remedies().stream()
                .flatMap(remedy -> remedy.in(view).stream())
                .filter(Rewriting::isSafe)
                .map(fix -> new FixPreview(fix.title(), fix.diff()))
                .toList();
    }

    private static EditLocation convert(Listing.Listed location, View.Lines lines, boolean flagged) {
        return new EditLocation(
                location.id(),
                lines.document().uri(),
                lines.document().version(),
                Positions.rangeOf(lines.range()),
                lines.place().kind().label(),
                location.confidence(),
                flagged,
                location.reason());
    }
}
