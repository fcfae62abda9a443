package dev.coedpilot.server.session;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.documents.Document;
import dev.coedpilot.server.session.documents.DocumentChangedException;
import dev.coedpilot.server.session.documents.DocumentEdit;
import dev.coedpilot.server.session.documents.Documents;
import dev.coedpilot.server.session.flags.AnchoredFix;
import dev.coedpilot.server.session.flags.CurrentFiles;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.FlagGroups;
import dev.coedpilot.server.session.flags.Flags;
import dev.coedpilot.server.session.flags.ReadyFix;
import dev.coedpilot.server.session.flags.ShownFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The fixes that flags have ready. It never waits. */
public final class QuickFixes {
    /** Of a larger selection, only the first ones get choices of their own. No menu could show more. */
    private static final int MAX_FLAGS = 30;

    private final Documents documents;
    private final Flags flags;
    private final FixOffers offers;

    QuickFixes(Documents documents, Flags flags, FixOffers offers) {
        this.documents = documents;
        this.flags = flags;
        this.offers = offers;
    }

    /** @param edits offers it for the files as they are at that time, or throws {@link DocumentChangedException} */
    public record Choice(String title, Supplier<List<DocumentEdit>> edits) {}

    /**
     * What can be done about a flag.
     *
     * @param options its own fixes, best first
     * @param offers for a known place without a fix, what the user may choose instead
     * @param together the best fixes of it and of the flags that go with it, if there are several and no earlier flag has them
     */
    public record Choices(ShownFlag flag, List<Choice> options, List<Choice> offers, Optional<Choice> together) {}

    /** @param diff that of the flag's best fix; empty if there is none */
    public record Explanation(String reason, String diff) {}

    private record FlagFix(Flag flag, AnchoredFix fix) {}

    /**
     * For the flags on some lines.
     *
     * @param repeated the ids of the changes whose matches are offered all together, flagged or not
     */
    public List<Choices> on(LineRange lines, Document document, Set<String> repeated) {
        CurrentFiles files = new CurrentFiles(documents).through(document);
        List<Flag> selected = visit(lines, document);
        FlagGroups groups = new FlagGroups(selected.isEmpty() ? List.of() : flags.all());
        Set<List<String>> merged = new HashSet<>();
        List<Choices> all = new ArrayList<>();
        for (Flag flag : selected.subList(0, Math.min(selected.size(), MAX_FLAGS))) {
            List<Flag> group = groups.with(flag);
            files.find(flag)
                    .ifPresent(shown -> all.add(new Choices(
                            shown,
                            options(flag, files, document),
                            offers(flag, files, document),
                            merged.add(group.stream().map(Flag::id).toList())
                                            && !group.stream()
                                                    .allMatch(each -> each.changeId()
                                                            .filter(repeated::contains)
                                                            .isPresent())
                                    ? together(group, files, document)
                                    : Optional.empty())));
        }
        return all;
    }

    /** For the first flag on some lines. */
    public Optional<Explanation> explain(LineRange lines, Document document) {
        CurrentFiles files = new CurrentFiles(documents).through(document);
        return visit(lines, document).stream().findFirst().map(flag -> {
            Optional<ReadyFix> best = flag.fixes().stream().findFirst().flatMap(fix -> fix.in(files));
            return best.flatMap(offers.guard()::objection)
                    .map(why -> new Explanation(flag.reason() + ", but " + Printable.line(why), ""))
                    .orElseGet(() -> new Explanation(
                            flag.reason(), best.map(ReadyFix::diff).orElse("")));
        });
    }

    /** Some clients ask about all that is visible, or the whole file, so only a question about one line shows interest. */
    private List<Flag> visit(LineRange lines, Document document) {
        List<Flag> found = flags.on(lines, document);
        if (lines.size() <= 1) {
            found.forEach(flag -> offers.seen(flag.id()));
        }
        return found;
    }

    private Optional<ReadyFix> ready(FlagFix own, CurrentFiles files) {
        return files.find(own.flag()).flatMap(shown -> own.fix().in(files)).filter(offers.guard()::allows);
    }

    private List<Choice> options(Flag flag, CurrentFiles files, Document document) {
        return flag.fixes().stream()
                .map(fix -> new FlagFix(flag, fix))
                .flatMap(own -> ready(own, files).map(ready -> choice(ready.title(), List.of(own), document)).stream())
                .toList();
    }

    private List<Choice> offers(Flag flag, CurrentFiles files, Document document) {
        return flag.offers().stream()
                .filter(offer -> ready(new FlagFix(flag, offer.fix()), files).isPresent())
                .map(offer -> choice(offer.title(), List.of(new FlagFix(flag, offer.fix())), document))
                .toList();
    }

    private Optional<Choice> together(List<Flag> group, CurrentFiles files, Document document) {
        ChangeSet.Builder merged = new ChangeSet.Builder();
        List<FlagFix> taken = new ArrayList<>();
        group.stream()
                .flatMap(other -> other.fixes().stream().limit(1).map(best -> new FlagFix(other, best)))
                .forEachOrdered(each -> ready(each, files)
                        .filter(ready -> merged.add(ready.changes()))
                        .ifPresent(ready -> taken.add(each)));
        return taken.size() > 1
                ? Optional.of(choice("Apply to all " + taken.size() + " places that are flagged", taken, document))
                : Optional.empty();
    }

    private Choice choice(String title, List<FlagFix> fixes, Document document) {
        String uri = document.uri();
        return new Choice(title, () -> offer(fixes, uri));
    }

    private List<DocumentEdit> offer(List<FlagFix> fixes, String uri) {
        CurrentFiles files = new CurrentFiles(documents);
        documents.openAs(uri).ifPresent(files::through);
        ChangeSet.Builder merged = new ChangeSet.Builder();
        Map<String, Document> changed = new HashMap<>();
        for (FlagFix each : fixes) {
            changed.putAll(ready(each, files)
                    .filter(ready -> merged.add(ready.changes()))
                    .orElseThrow(() -> new DocumentChangedException(
                            documents.uriOf(each.flag().path())))
                    .documents());
        }
        return offers.offer(
                new ReadyFix(merged.build(), changed, fixes.get(0).fix().comment()));
    }
}
