package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The smallest subtrees in which two versions of a file differ. */
final class TreeDiff {
    /** Only a chain of hundreds of calls or operators is deeper. */
    static final int MAX_DEPTH = 200;

    /** How many new statements an old one is compared with, to find what became of it. */
    private static final int LOOKAHEAD = 8;

    private final SourceFile old;
    private final SourceFile now;
    private final List<Difference> found = new ArrayList<>();

    /**
     * Siblings, and those that took their place. An insertion includes a neighbour, so something is always replaced.
     *
     * @param isPartial whether it is only part of what happened to its statement
     */
    record Difference(List<Node> before, List<Node> after, boolean isPartial) {
        Difference(Node before, Node after) {
            this(List.of(before), List.of(after), false);
        }

        Difference asPart() {
            return new Difference(before, after, true);
        }
    }

    /** The words that one side has and the other lacks. */
    private record Delta(Set<String> lost, Set<String> gained) {
        static Delta of(Difference difference) {
            Set<String> before = Trees.words(difference.before());
            Set<String> after = Trees.words(difference.after());
            Set<String> lost = new HashSet<>(before);
            lost.removeAll(after);
            Set<String> gained = new HashSet<>(after);
            gained.removeAll(before);
            return new Delta(lost, gained);
        }
    }

    private TreeDiff(SourceFile old, SourceFile now) {
        this.old = old;
        this.now = now;
    }

    static List<Difference> between(SourceFile old, SourceFile now) {
        TreeDiff diff = new TreeDiff(old, now);
        diff.found.addAll(diff.inChildren(old.root(), now.root(), 0));
        return diff.found;
    }

    /** Gives those that belong to the statement around the nodes. Those of inner statements go to {@link #found}. */
    private List<Difference> compare(Node before, Node after, int depth) {
        if (depth > MAX_DEPTH || Trees.code(before).equals(Trees.code(after))) {
            return List.of();
        }
        return !before.type().equals(after.type())
                        || Trees.isLeaf(before)
                        || Trees.isLeaf(after)
                        || ((wraps(before, after) || wraps(after, before)) && !isBareBlock(before))
                ? List.of(new Difference(before, after))
                : inChildren(before, after, depth + 1);
    }

    /** A block without braces has the same text as its statements, but it is they that get wrapped. */
    private boolean isBareBlock(Node node) {
        return Trees.isStatement(old, node.children().get(0));
    }

    private static boolean wraps(Node outer, Node inner) {
        return outer.end() - outer.start() > inner.end() - inner.start()
                && outer.children().stream()
                        .flatMap(child -> Stream.concat(Stream.of(child), child.children().stream()))
                        .anyMatch(each -> each.type().equals(inner.type())
                                && Trees.code(each).equals(Trees.code(inner)));
    }

    private List<Difference> inChildren(Node before, Node after, int depth) {
        List<Node> olds = Trees.children(before);
        List<Node> news = Trees.children(after);
        Difference whole = new Difference(before, after);
        if (endsWithBody(old, olds) && endsWithBody(now, news)) {
            // What happens to a heading has nothing to do with the statements under it.
            found.addAll(compare(olds.get(olds.size() - 1), news.get(news.size() - 1), depth));
            olds = olds.subList(0, olds.size() - 1);
            news = news.subList(0, news.size() - 1);
            whole = new Difference(olds, news, false);
        }
        List<List<Difference>> changed = new ArrayList<>();
        boolean isReshaped = false;
        for (Hunk hunk : Diff.between(codes(olds), codes(news)).hunks()) {
            List<Node> gone = olds.subList(hunk.before().start(), hunk.before().end());
            List<Node> come = news.subList(hunk.after().start(), hunk.after().end());
            if (areStatements(gone, come)) {
                inStatements(gone, come, depth);
                if (gone.isEmpty()) {
                    besideNeighbours(olds, news, hunk);
                }
            } else if (gone.size() == come.size()) {
                for (int index = 0; index < gone.size(); index++) {
                    changed.add(compare(gone.get(index), come.get(index), depth));
                }
            } else {
                isReshaped = true;
            }
        }
        changed.removeIf(List::isEmpty);
        return isReshaped ? List.of(whole) : joined(changed, whole);
    }

    private static boolean endsWithBody(SourceFile file, List<Node> children) {
        return children.size() > 2
                && !children.get(children.size() - 1).field().isEmpty()
                && Trees.children(children.get(children.size() - 1)).stream()
                        .limit(2)
                        .anyMatch(child -> Trees.isStatement(file, child));
    }

    private static Text codes(List<Node> nodes) {
        return new Text(
                nodes.stream().map(node -> Trees.withoutSpace(node.text())).toList());
    }

    private boolean areStatements(List<Node> gone, List<Node> come) {
        return gone.stream().allMatch(node -> node.is(",", ";") || Trees.isStatement(old, node))
                && come.stream().allMatch(node -> node.is(",", ";") || Trees.isStatement(now, node));
    }

    /** Changes in several children are one change of their parent, unless they are the same change several times. */
    private static List<Difference> joined(List<List<Difference>> changed, Difference whole) {
        List<Difference> all = changed.stream().flatMap(List::stream).toList();
        if (changed.size() < 2) {
            return all;
        }
        Set<Delta> deltas = all.stream().map(Delta::of).collect(Collectors.toSet());
        if (deltas.size() == 1) {
            return all;
        }
        Set<String> lost =
                deltas.stream().flatMap(delta -> delta.lost().stream()).collect(Collectors.toSet());
        boolean movesCode = deltas.stream().anyMatch(delta -> !Collections.disjoint(delta.gained(), lost));
        return movesCode
                ? List.of(whole)
                : Stream.concat(Stream.of(whole), all.stream().map(Difference::asPart))
                        .toList();
    }

    private void inStatements(List<Node> goneWithSigns, List<Node> comeWithSigns, int depth) {
        List<Node> gone =
                goneWithSigns.stream().filter(node -> !Trees.isSign(node)).toList();
        List<Node> come =
                comeWithSigns.stream().filter(node -> !Trees.isSign(node)).toList();
        if (gone.size() == come.size()) {
            for (int index = 0; index < gone.size(); index++) {
                found.addAll(compare(gone.get(index), come.get(index), depth));
            }
        } else if (!gone.isEmpty()) {
            found.add(new Difference(goneWithSigns, comeWithSigns, false));
            int next = 0;
            for (Node statement : gone) {
                List<Node> candidates = come.subList(next, Math.min(next + LOOKAHEAD, come.size()));
                Optional<Node> successor = successor(statement, candidates);
                if (successor.isPresent()) {
                    next += candidates.indexOf(successor.get()) + 1;
                    compare(statement, successor.get(), depth).forEach(each -> found.add(each.asPart()));
                } else if (come.isEmpty() && gone.size() > 1 && gone.size() == goneWithSigns.size()) {
                    found.add(new Difference(List.of(statement), List.of(), true));
                }
            }
        }
    }

    /** The one that shares most of a statement's words, if that is half of them. */
    private static Optional<Node> successor(Node statement, List<Node> candidates) {
        Set<String> words = Trees.words(List.of(statement));
        Node best = null;
        double most = 0.5;
        for (Node candidate : candidates) {
            if (candidate.type().equals(statement.type())) {
                Set<String> others = Trees.words(List.of(candidate));
                double share = 2.0 * others.stream().filter(words::contains).count() / (words.size() + others.size());
                if (share > most) {
                    best = candidate;
                    most = share;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** New statements may belong to the one before them or to the one after. Further examples tell which. */
    private void besideNeighbours(List<Node> olds, List<Node> news, Hunk hunk) {
        int gap = hunk.before().start();
        int start = hunk.after().start();
        int end = hunk.after().end();
        if (news.subList(start, end).stream().allMatch(Trees::isSign)) {
            return;
        }
        int back = gap > 0 && olds.get(gap - 1).is(",", ";") ? 2 : 1;
        if (Math.min(gap, start) >= back && Trees.isStatement(old, olds.get(gap - back))) {
            found.add(new Difference(olds.subList(gap - back, gap), news.subList(start - back, end), false));
        }
        int on = gap < olds.size() && olds.get(gap).is(",", ";") ? 2 : 1;
        if (gap + on <= olds.size() && end + on <= news.size() && Trees.isStatement(old, olds.get(gap + on - 1))) {
            found.add(new Difference(olds.subList(gap, gap + on), news.subList(start, end + on), false));
        }
    }
}
