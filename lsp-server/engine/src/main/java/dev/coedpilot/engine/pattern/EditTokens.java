package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * An edit as tokens, within the lines around it.
 *
 * @param lines where the old lines are in {@code before}
 * @param kept for each token of {@code after}, its index in {@code before}; -1 if it is new
 */
record EditTokens(TokenizedLines before, TokenizedLines after, LineRange lines, List<Integer> kept) {
    /** An edit with more is a rewrite, which has no pattern to repeat, and would take long to align. */
    private static final int MAX_TOKENS = 400;

    /** Tokens that were replaced. */
    record Region(TokenizedLines.Span before, TokenizedLines.Span after) {
        Region through(Region later) {
            return new Region(
                    new TokenizedLines.Span(before.from(), later.before.to()),
                    new TokenizedLines.Span(after.from(), later.after.to()));
        }

        Region widened(int left, int right) {
            return new Region(
                    new TokenizedLines.Span(before.from() - left, before.to() + right),
                    new TokenizedLines.Span(after.from() - left, after.to() + right));
        }
    }

    /** @param text the edited file as it is now */
    static Optional<EditTokens> of(Edit edit, Text text) {
        LineRange range = edit.range();
        LineRange around = text.clamp(range.start() - Site.REACH, range.end() + Site.REACH);
        Text now = new Text(text.lines(around));
        LineRange newLines = range.movedBy(-around.start());
        LineRange oldLines = new LineRange(
                newLines.start(), newLines.start() + edit.change().before().size());
        TokenizedLines before =
                TokenizedLines.of(now.replace(newLines, edit.change().before()).lines());
        TokenizedLines after = TokenizedLines.of(now.lines());
        TokenizedLines.Span removed = before.spanOf(oldLines);
        TokenizedLines.Span added = after.spanOf(newLines);
        if (Math.max(removed.size(), added.size()) > MAX_TOKENS) {
            return Optional.empty();
        }
        List<Integer> kept = new ArrayList<>();
        IntStream.range(0, added.from()).forEach(kept::add);
        for (int index : aligned(before.texts(removed), after.texts(added))) {
            kept.add(index < 0 ? -1 : removed.from() + index);
        }
        IntStream.range(removed.to(), before.size()).forEach(kept::add);
        pairBrackets(kept, added, before, after);
        return Optional.of(new EditTokens(before, after, oldLines, kept));
    }

    /** Among equal closing brackets the alignment may have kept any. The right one is that whose opener was kept. */
    private static void pairBrackets(
            List<Integer> kept, TokenizedLines.Span added, TokenizedLines before, TokenizedLines after) {
        Map<Integer, Integer> wanted = new TreeMap<>();
        for (int opener = 0; opener < added.to(); opener++) {
            int closer = after.nesting(opener) > 0 ? after.closer(opener) : -1;
            if (closer >= added.from() && closer < added.to()) {
                kept.set(closer, -1);
                if (kept.get(opener) >= 0) {
                    wanted.put(closer, before.closer(kept.get(opener)));
                }
            }
        }
        wanted.forEach((closer, old) -> {
            boolean keepsOrder = kept.subList(0, closer).stream().allMatch(earlier -> earlier < old)
                    && kept.subList(closer + 1, kept.size()).stream().allMatch(later -> later < 0 || later > old);
            if (keepsOrder && before.text(old).equals(after.text(closer))) {
                kept.set(closer, old);
            }
        });
    }

    /** A longest common subsequence in which a word outweighs a sign, so that stray commas do not decide it. */
    private static int[] aligned(List<String> old, List<String> changed) {
        int[][] best = new int[old.size() + 1][changed.size() + 1];
        for (int i = old.size() - 1; i >= 0; i--) {
            for (int j = changed.size() - 1; j >= 0; j--) {
                int both = old.get(i).equals(changed.get(j)) ? weight(old.get(i)) + best[i + 1][j + 1] : 0;
                best[i][j] = Math.max(both, Math.max(best[i + 1][j], best[i][j + 1]));
            }
        }
        int[] kept = new int[changed.size()];
        Arrays.fill(kept, -1);
        int i = 0;
        int j = 0;
        while (i < old.size() && j < changed.size()) {
            if (old.get(i).equals(changed.get(j)) && best[i][j] == weight(old.get(i)) + best[i + 1][j + 1]) {
                kept[j++] = i++;
            } else if (best[i][j] == best[i + 1][j]) {
                i++;
            } else {
                j++;
            }
        }
        return kept;
    }

    private static int weight(String token) {
        return Character.isLetterOrDigit(token.charAt(token.length() - 1)) ? 3 : 1;
    }

    /** The changes that can each be made alone, in order. */
    List<Region> changes() {
        List<Region> changes = new ArrayList<>();
        for (Region region : regions()) {
            int first = 0;
            while (first < changes.size() && !belongTogether(changes.get(first), region, first == changes.size() - 1)) {
                first++;
            }
            Region whole = first < changes.size() ? changes.get(first).through(region) : region;
            changes.subList(first, changes.size()).clear();
            changes.add(whole);
        }
        return changes;
    }

    /** Every run of tokens that differs. */
    List<Region> regions() {
        List<Region> regions = new ArrayList<>();
        int nextOld = 0;
        int nextNew = 0;
        for (int index = 0; index <= after.size(); index++) {
            int old = index == after.size() ? before.size() : kept.get(index);
            if (old >= 0) {
                if (old > nextOld || index > nextNew) {
                    regions.add(
                            new Region(new TokenizedLines.Span(nextOld, old), new TokenizedLines.Span(nextNew, index)));
                }
                nextOld = old + 1;
                nextNew = index + 1;
            }
        }
        return regions;
    }

    /** If the first leaves a bracket open, if only one sign parts them, or if a name moved from one to the other. */
    private boolean belongTogether(Region first, Region later, boolean areNeighbours) {
        boolean isParted = later.before().from() - first.before().to() > 1
                || before.isName(first.before().to());
        return before.nesting(first.before()) != after.nesting(first.after())
                || (areNeighbours && !isParted && !isRename(first) && !isRename(later))
                || moves(first.before(), later.after())
                || moves(later.before(), first.after());
    }

    private boolean moves(TokenizedLines.Span from, TokenizedLines.Span to) {
        List<String> added = after.texts(to);
        return IntStream.range(from.from(), from.to())
                .anyMatch(index -> before.isName(index) && added.contains(before.text(index)));
    }

    boolean isRename(Region region) {
        return region.before().size() == 1
                && region.after().size() == 1
                && before.isName(region.before().from())
                && after.isName(region.after().from());
    }

    /** The same call before and after, if a change lies within its list. */
    Optional<CallChange> callAround(Region change) {
        return before.callAround(change.before())
                .flatMap(old -> after.callAround(change.after())
                        .filter(changed -> kept.get(changed.open()) == old.open())
                        .map(changed -> new CallChange(old, changed)));
    }

    record CallChange(TokenizedLines.Call before, TokenizedLines.Call after) {
        Region region() {
            return new Region(before.span(), after.span());
        }
    }
}
