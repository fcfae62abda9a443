package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.follow.idioms.Template.Item;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes an example's change at another site. What stays keeps the site's own text, with its layout and comments. */
final class Rewriter {
    private static final Pattern LAYOUT = Pattern.compile("[\\s,]*");

    private final Example example;
    private final Site site;
    private final SourceFile file;

    /** For each written item, the one that it was before, or -1. */
    private final int[] origins;

    /**
     * @param holes where the holes' code is in the edit's text
     * @param isLossless whether all comments and strings are as they were
     */
    private record Draft(TextEdit edit, List<Span> holes, boolean isLossless) {}

    Rewriter(Example example, Site site) {
        this.example = example;
        this.site = site;
        file = site.file();
        origins = new int[example.written().size()];
        Arrays.fill(origins, -1);
        int old = 0;
        int index = 0;
        for (Hunk hunk :
                Diff.between(labels(site.items()), labels(example.written())).hunks()) {
            while (index < hunk.after().start()) {
                origins[index++] = old++;
            }
            old = hunk.before().end();
            index = hunk.after().end();
        }
        while (index < origins.length) {
            origins[index++] = old++;
        }
    }

    private static Text labels(List<Item> items) {
        return new Text(
                items.stream().map(item -> item.label().replace('\n', ' ')).toList());
    }

    /** It may not parse, and serves to tell which lines change. */
    TextEdit roughEdit() {
        return draft(Set.of()).edit();
    }

    /** Whether the code around the site already is what the change would add, as with a call that is awaited. */
    boolean isDone() {
        String old = Trees.withoutSpace(file.content(site.span()));
        String text = Trees.withoutSpace(roughEdit().text());
        int at = text.indexOf(old);
        if (at < 0) {
            return false;
        }
        int reach = 8 * text.length();
        Span span = site.span();
        String above = Trees.withoutSpace(file.content(new Span(Math.max(span.start() - reach, 0), span.start())));
        String below = Trees.withoutSpace(file.content(
                new Span(span.end(), Math.min(span.end() + reach, file.content().length()))));
        String prefix = text.substring(0, at);
        String suffix = text.substring(at + old.length());
        if (example.addsStatement()) {
            return (above + below).contains(prefix + suffix)
                    && Trees.withoutSpace(parent().text()).contains(prefix + suffix);
        }
        return above.endsWith(prefix) && below.startsWith(suffix);
    }

    /** Whether its lines hold nothing else, such as a comment on it, and its block does. */
    private boolean canGo() {
        return !parent().span().equals(site.span())
                && file.content(file.wholeLines(site.span()))
                        .strip()
                        .equals(file.content(site.span()).strip());
    }

    private Node parent() {
        return site.nodes().get(0).parent().orElseThrow();
    }

    /** Empty if a comment would be lost,  or if no brackets make it parse as the example did. */
    Optional<TextEdit> checkedEdit() {
        Draft plain = draft(Set.of());
        if (!plain.isLossless() || (origins.length == 0 && !canGo())) {
            return Optional.empty();
        }
        if (keepsShape() || Reparser.keepsWholeNearby(site, plain.edit(), subtrees(plain))) {
            return Optional.of(plain.edit());
        }
        Optional<Reparser> reparser = Reparser.around(site);
        if (reparser.isEmpty()) {
            return Optional.empty();
        }
        Optional<Set<Integer>> torn = reparser.get().torn(plain.edit(), plain.holes());
        Set<Integer> bracketed = torn.orElseGet(
                () -> IntStream.range(0, plain.holes().size()).boxed().collect(Collectors.toSet()));
        Draft draft = draft(bracketed);
        TextEdit edit = draft.edit();
        List<Span> whole = subtrees(draft);
        if (reparser.get().keepsWhole(edit, whole)) {
            return Optional.of(edit);
        }
        TextEdit inBrackets = new TextEdit(edit.span(), "(" + edit.text() + ")");
        return Optional.of(inBrackets)
                .filter(each -> example.writesOneNode()
                        && example.written().size() > 1
                        && reparser.get()
                                .keepsWhole(
                                        each,
                                        whole.stream()
                                                .map(span -> span.movedBy(1))
                                                .toList()));
    }

    /** Whether it only deletes statements, or puts a token for one of its type. That needs no trial. */
    private boolean keepsShape() {
        return origins.length == 0
                || (example.swapsToken()
                        && example.written()
                                .get(0)
                                .node()
                                .type()
                                .equals(site.items().get(0).node().type()));
    }

    /** The parts of its text that must become one subtree each. */
    private List<Span> subtrees(Draft draft) {
        List<Span> subtrees = new ArrayList<>(draft.holes());
        if (example.writesOneNode()) {
            subtrees.add(new Span(0, draft.edit().text().length()));
        }
        return subtrees;
    }

    /** @param bracketed counts the holes as they are written */
    private Draft draft(Set<Integer> bracketed) {
        StringBuilder text = new StringBuilder();
        List<Span> holes = new ArrayList<>();
        BitSet keptGaps = new BitSet();
        boolean isLossless = true;
        for (int index = 0; index < origins.length; index++) {
            if (index > 0) {
                text.append(gapBefore(index, text.indexOf("\n") >= 0, keptGaps));
            }
            Item item = example.written().get(index);
            if (item.isHole()) {
                Node filler = filler(index);
                String from = file.indentAt(filler.start());
                String to = indentAtEnd(text);
                isLossless &= from.equals(to)
                        || Trees.leaves(List.of(filler)).stream()
                                .noneMatch(leaf -> leaf.text().contains("\n"));
                String code = reindented(filler.text(), from, to);
                boolean isBracketed = bracketed.contains(holes.size()) && !Trees.isLeaf(filler);
                int start = text.length() + (isBracketed ? 1 : 0);
                holes.add(new Span(start, start + code.length()));
                text.append(isBracketed ? "(" + code + ")" : code);
            } else {
                text.append(item.label());
            }
        }
        for (int index = 1; index < site.items().size(); index++) {
            isLossless &= keptGaps.get(index)
                    || origins.length == 0
                    || LAYOUT.matcher(gap(file, site.items(), index)).matches();
        }
        return new Draft(new TextEdit(site.span(), text.toString()), holes, isLossless);
    }

    private Node filler(int index) {
        String label = example.written().get(index).label();
        return origins[index] >= 0
                ? site.items().get(origins[index]).node()
                : site.items().stream()
                        .filter(item -> item.label().equals(label))
                        .findFirst()
                        .orElseThrow()
                        .node();
    }

    /** The site's own, where the example kept the one at that place. */
    private String gapBefore(int index, boolean isBroken, BitSet keptGaps) {
        String written = gap(example.now(), example.written(), index);
        int following = origins[index - 1] < 0 ? -1 : origins[index - 1] + 1;
        for (int old : new int[] {origins[index], following}) {
            if (old > 0 && old < site.items().size() && !keptGaps.get(old)) {
                String former = gap(example.site().file(), example.site().items(), old);
                boolean isBetweenSame = origins[index] == following;
                String own = gap(file, site.items(), old);
                // A trailing comma stays before its bracket, and a line break in code that has others.
                boolean canMove = old == origins[index]
                        ? !example.written().get(index).isHole() && (isBroken || !own.contains("\n"))
                        : !own.contains(",");
                if (isBetweenSame
                        ? former.equals(written) || !example.addsLevel()
                        : canMove && former.equals(written)) {
                    keptGaps.set(old);
                    return own;
                }
            }
        }
        // A comment of the example speaks of the example.
        String layout = LAYOUT.matcher(written).matches()
                ? written
                : written.contains("\n") ? written.substring(written.lastIndexOf('\n')) : " ";
        return reindented(
                layout,
                example.now().indentAt(example.written().get(0).node().start()),
                file.indentAt(site.span().start()));
    }

    private static String gap(SourceFile file, List<Item> items, int index) {
        return file.content(new Span(
                /* start= */ items.get(index - 1).node().end(),
                /* end= */ items.get(index).node().start()));
    }

    private String indentAtEnd(StringBuilder text) {
        int lineEnd = text.lastIndexOf("\n");
        return lineEnd < 0 ? file.indentAt(site.span().start()) : Layout.indentation(text.substring(lineEnd + 1) + "x");
    }

    /** Its first line stays, and so do empty ones. */
    private static String reindented(String text, String from, String to) {
        return from.equals(to) ? text : text.replaceAll("\n" + from + "(?!\n)", "\n" + to);
    }
}
