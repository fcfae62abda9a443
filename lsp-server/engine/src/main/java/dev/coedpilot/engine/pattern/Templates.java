package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Makes templates of one edit's changes. */
final class Templates {
    /** Anything longer is left to {@link SameLines}. */
    private static final int MAX_PARTS = 40;

    /** How far a change without a name may reach for one to be found by. */
    private static final int MAX_REACH = 4;

    private final EditTokens edit;
    private final ToDoubleFunction<Term> rarity;

    Templates(EditTokens edit, ToDoubleFunction<Term> rarity) {
        this.edit = edit;
        this.rarity = rarity;
    }

    /** A template, and the tokens that it was made of. */
    record Made(Template template, TokenizedLines.Span span) {}

    List<Made> of(EditTokens.Region change) {
        List<Optional<Made>> made = new ArrayList<>();
        if (!edit.isRename(change)) {
            made.add(make(change, Rewrite.Kind.SAME_TOKENS, false, false));
            made.add(make(change, Rewrite.Kind.SAME_TOKENS, true, false));
            if (IntStream.range(change.before().from(), change.before().to()).noneMatch(edit.before()::isName)) {
                reachingLeft(change).ifPresent(wider -> made.add(make(wider, Rewrite.Kind.SAME_TOKENS, false, false)));
                reachingRight(change).ifPresent(wider -> made.add(make(wider, Rewrite.Kind.SAME_TOKENS, false, false)));
            }
            wholeCall(change).ifPresent(wider -> made.add(make(wider, Rewrite.Kind.SAME_TOKENS, true, false)));
        }
        edit.callAround(change)
                .ifPresent(call -> made.add(make(
                        call.region(),
                        Rewrite.Kind.SAME_CALL,
                        true,
                        call.before().isDeclaration())));
        return made.stream().flatMap(Optional::stream).toList();
    }

    /** All the changes as one, as when a call is written in a new way. */
    Optional<Made> ofAll(List<EditTokens.Region> changes) {
        EditTokens.Region all = changes.get(0).through(changes.get(changes.size() - 1));
        EditTokens.Region whole = wholeCall(all).orElse(all);
        Optional<TokenizedLines.Call> call = edit.before()
                .callAt(whole.before().from())
                .filter(found -> found.span().equals(whole.before()));
        return make(
                whole,
                call.isPresent() ? Rewrite.Kind.SAME_CALL : Rewrite.Kind.SAME_TOKENS,
                true,
                call.filter(TokenizedLines.Call::isDeclaration).isPresent());
    }

    /** The change with the name before it, and the one token after it that keeps an insertion in its place. */
    private Optional<EditTokens.Region> reachingLeft(EditTokens.Region change) {
        return IntStream.rangeClosed(1, MAX_REACH)
                .filter(left -> edit.before().isName(change.before().from() - left))
                .mapToObj(left -> change.widened(left, change.before().size() == 0 ? 1 : 0))
                .findFirst()
                .filter(wider -> isKeptAround(wider, change));
    }

    private Optional<EditTokens.Region> reachingRight(EditTokens.Region change) {
        return IntStream.rangeClosed(1, MAX_REACH)
                .filter(right -> edit.before().isName(change.before().to() + right - 1))
                .mapToObj(right -> change.widened(0, right))
                .findFirst()
                .filter(wider -> isKeptAround(wider, change));
    }

    /** A change that ends inside brackets that it opened, with the rest of those brackets. */
    private Optional<EditTokens.Region> wholeCall(EditTokens.Region change) {
        if (edit.before().nesting(change.before()) <= 0) {
            return Optional.empty();
        }
        return IntStream.rangeClosed(1, edit.before().size() - change.before().to())
                .mapToObj(right -> change.widened(0, right))
                .filter(wider -> edit.before().nesting(wider.before()) == 0)
                .findFirst()
                .filter(wider -> isKeptAround(wider, change));
    }

    /** Whether the tokens that were taken in are unchanged, and in the edited lines. */
    private boolean isKeptAround(EditTokens.Region wider, EditTokens.Region change) {
        int shiftBefore = change.before().from() - change.after().from();
        int shiftAfter = change.before().to() - change.after().to();
        return edit.before().spanOf(edit.lines()).contains(wider.before())
                && wider.after().from() >= 0
                && wider.after().to() <= edit.after().size()
                && IntStream.range(wider.after().from(), change.after().from())
                        .allMatch(index -> edit.kept().get(index) == index + shiftBefore)
                && IntStream.range(change.after().to(), wider.after().to())
                        .allMatch(index -> edit.kept().get(index) == index + shiftAfter);
    }

    private Optional<Made> make(EditTokens.Region region, Rewrite.Kind kind, boolean withHoles, boolean declaration) {
        List<Template.Part> parts = new ArrayList<>();
        List<TokenizedLines.Span> spans = new ArrayList<>();
        int at = region.before().from();
        while (at < region.before().to()) {
            Optional<HoleAt> hole = withHoles ? holeAt(at, region, kind) : Optional.empty();
            int end = hole.isPresent() ? hole.get().end() : at + 1;
            parts.add(
                    hole.isPresent()
                            ? hole.get().hole()
                            : new Template.Literal(edit.before().text(at)));
            spans.add(new TokenizedLines.Span(at, end));
            at = end;
        }
        boolean hasLiteral = parts.stream().anyMatch(Template.Literal.class::isInstance);
        if (!hasLiteral || parts.size() > MAX_PARTS) {
            return Optional.empty();
        }
        List<Term> anchors = IntStream.range(0, parts.size())
                .filter(part -> parts.get(part) instanceof Template.Literal
                        && edit.before().isName(spans.get(part).from()))
                .mapToObj(part -> Term.name(edit.before().text(spans.get(part).from())))
                .max(Comparator.comparingDouble(rarity))
                .stream()
                .toList();
        // Prose is full of the same signs.
        if (anchors.isEmpty() && edit.before().at(region.before().from()).zone() == Token.Zone.COMMENT) {
            return Optional.empty();
        }
        List<Template.Piece> pieces = pieces(region.after(), parts, spans);
        boolean startsLine = edit.before().startsLine(region.before().from())
                && pieces.stream().anyMatch(piece -> piece.space().contains("\n"));
        return Optional.of(
                new Made(new Template(parts, pieces, anchors, kind, declaration, startsLine), region.before()));
    }

    private record HoleAt(Template.Hole hole, int end) {}

    /** A list item or an operand that is still there after the edit, or an argument that was dropped whole. */
    private Optional<HoleAt> holeAt(int at, EditTokens.Region region, Rewrite.Kind kind) {
        TokenizedLines before = edit.before();
        int itemEnd = before.itemEnd(at);
        if (at > region.before().from()
                && before.startsItem(at)
                && itemEnd > at
                && itemEnd < region.before().to()) {
            TokenizedLines.Span item = new TokenizedLines.Span(at, itemEnd);
            if (occurs(item, region.after()) || (kind == Rewrite.Kind.SAME_CALL && isDropped(item, region))) {
                return Optional.of(new HoleAt(Template.Hole.ITEM, itemEnd));
            }
        }
        // A call stays literal, as its name is what the change is about.
        return before.operandEnds(at).stream()
                .filter(end -> end <= region.before().to()
                        && !before.isCode(end - 1, ")")
                        && !Names.isKeyword(before.text(end - 1))
                        && !(kind == Rewrite.Kind.SAME_CALL
                                && at == region.before().from())
                        && occurs(new TokenizedLines.Span(at, end), region.after()))
                .max(Comparator.naturalOrder())
                .map(end -> new HoleAt(Template.Hole.OPERAND, end));
    }

    private boolean isDropped(TokenizedLines.Span item, EditTokens.Region call) {
        List<TokenizedLines.Span> old = argumentsAt(edit.before(), call.before().from());
        return old.contains(item)
                && argumentsAt(edit.after(), call.after().from()).size() < old.size();
    }

    private static List<TokenizedLines.Span> argumentsAt(TokenizedLines code, int name) {
        return code.callAt(name).map(TokenizedLines.Call::arguments).orElse(List.of());
    }

    private boolean occurs(TokenizedLines.Span old, TokenizedLines.Span after) {
        return IntStream.range(after.from(), after.to()).anyMatch(index -> standsAt(old, index, after));
    }

    private boolean standsAt(TokenizedLines.Span old, int index, TokenizedLines.Span after) {
        return index + old.size() <= after.to()
                && !edit.after().isCode(index - 1, ".")
                && edit.after().at(index).zone() == edit.before().at(old.from()).zone()
                && edit.after()
                        .texts(new TokenizedLines.Span(index, index + old.size()))
                        .equals(edit.before().texts(old));
    }

    private List<Template.Piece> pieces(
            TokenizedLines.Span after, List<Template.Part> parts, List<TokenizedLines.Span> spans) {
        List<Template.Piece> pieces = new ArrayList<>();
        int at = after.from();
        while (at < after.to()) {
            int part = partAt(at, after, parts, spans);
            String space = at == after.from() ? "" : relativeSpace(at, after.from());
            pieces.add(new Template.Piece(space, part, part < 0 ? edit.after().text(at) : ""));
            at += part < 0 ? 1 : spans.get(part).size();
        }
        return pieces;
    }

    /** The part that the text here is a copy of: the one that it is aligned with, or else the longest hole. */
    private int partAt(int at, TokenizedLines.Span after, List<Template.Part> parts, List<TokenizedLines.Span> spans) {
        IntPredicate isAligned = part -> spans.get(part).from() == edit.kept().get(at);
        return IntStream.range(0, parts.size())
                .filter(part -> parts.get(part) instanceof Template.Hole
                        ? standsAt(spans.get(part), at, after)
                        : isAligned.test(part))
                .boxed()
                .max(Comparator.<Integer>comparingInt(part -> spans.get(part).size())
                        .thenComparing(part -> isAligned.test(part)))
                .orElse(-1);
    }

    private String relativeSpace(int at, int first) {
        String space = edit.after().spaceBefore(at);
        int lineEnd = space.lastIndexOf('\n');
        int base = edit.after().indentationAt(first).length();
        return lineEnd < 0
                ? space
                : space.substring(0, lineEnd + 1) + space.substring(Math.min(lineEnd + 1 + base, space.length()));
    }
}
