package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Token;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Carries a change of a function's list across: from its declaration to its calls, or from a call to its declaration.
 *
 * @param arity how many items the list had, not counting {@code self}
 * @param toDeclaration whether it changes declarations rather than calls
 */
record Signature(String name, int arity, List<Item> items, boolean toDeclaration) implements Rule {
    private static final Set<String> RECEIVERS = Set.of("self", "cls");
    private static final Set<String> CONSTRUCTORS = Set.of("__init__", "constructor");

    /** An item of the new list: the old one at {@code index}, or if that is -1, a first guess at a new one. */
    record Item(int index, String guess) {}

    /** Empty unless items were added, removed or put in another order. */
    static Optional<Signature> of(EditTokens tokens, EditTokens.CallChange call, Edit edit, PredictionInput input) {
        int lineShift = edit.range().start() - tokens.lines().start();
        boolean isDeclaration = new Calls(input, edit.path()).isDeclaration(tokens.after(), call.after(), lineShift);
        boolean nameComesFirst = FileName.of(edit.path()).extension().equals("go");
        Function<TokenizedLines, Function<TokenizedLines.Span, String>> key =
                code -> item -> isDeclaration ? parameterName(code, item, nameComesFirst) : code.source(item);
        List<String> old = ownItems(tokens.before(), call.before()).stream()
                .map(key.apply(tokens.before()))
                .toList();
        List<Item> items = new ArrayList<>();
        for (TokenizedLines.Span item : ownItems(tokens.after(), call.after())) {
            String name = key.apply(tokens.after()).apply(item);
            boolean isOptional = isDeclaration
                    && tokens.after().texts(item).stream().anyMatch(Set.of("=", "?", "...", "**")::contains);
            OptionalInt unused = IntStream.range(0, old.size())
                    .filter(index -> old.get(index).equals(name) && !items.contains(new Item(index, "")))
                    .findFirst();
            if (unused.isPresent()) {
                items.add(new Item(unused.getAsInt(), ""));
            } else if (!isOptional) {
                items.add(new Item(-1, parameterName(tokens.after(), item, isDeclaration && nameComesFirst)));
            }
        }
        boolean keepsOrder = items.size() == old.size()
                && IntStream.range(0, items.size())
                        .allMatch(index ->
                                items.get(index).index() < 0 || items.get(index).index() == index);
        String name = tokens.before().text(call.before().name());
        return keepsOrder || items.contains(new Item(-1, ""))
                ? Optional.empty()
                : Optional.of(new Signature(
                        CONSTRUCTORS.contains(name)
                                ? input.outline(edit.path())
                                        .classAround(edit.range().start(), edit.depth())
                                        .orElse(name)
                                : name,
                        old.size(),
                        items,
                        !isDeclaration));
    }

    private static List<TokenizedLines.Span> ownItems(TokenizedLines code, TokenizedLines.Call call) {
        List<TokenizedLines.Span> items = call.arguments();
        boolean hasReceiver =
                !items.isEmpty() && RECEIVERS.contains(code.text(items.get(0).from())) && call.isDeclaration();
        return hasReceiver ? items.subList(1, items.size()) : items;
    }

    /** As in {@code final int size}, {@code size: int = 0} or Go's {@code size int}; empty if it has no name. */
    private static String parameterName(TokenizedLines code, TokenizedLines.Span item, boolean comesFirst) {
        List<String> names = IntStream.range(item.from(), item.to())
                .takeWhile(index -> !code.isCode(index, ":") && !code.isCode(index, "="))
                .filter(index -> code.isName(index) && code.at(index).zone() == Token.Zone.CODE)
                .mapToObj(code::text)
                .toList();
        return names.isEmpty() ? "" : names.get(comesFirst ? 0 : names.size() - 1);
    }

    @Override
    public Rewrite.Kind kind() {
        return toDeclaration ? Rewrite.Kind.CALLEE : Rewrite.Kind.CALLER;
    }

    @Override
    public List<Term> anchors() {
        return List.of(Term.name(name));
    }

    @Override
    public String subject() {
        return name;
    }

    @Override
    public List<Match> matches(Site site) {
        TokenizedLines code = site.code();
        return IntStream.range(site.lineSpan().from(), site.lineSpan().to())
                .filter(index -> code.isCode(index, name) && !code.isCode(index - 1, "class"))
                .mapToObj(index -> site.calls().at(code, index))
                .flatMap(Optional::stream)
                .filter(call -> call.isDeclaration() == toDeclaration
                        && ownItems(code, call).size() == arity)
                .filter(call -> !code.hasComment(call.span()) && (toDeclaration || isPositional(code, call)))
                .map(call -> rewritten(code, call))
                .toList();
    }

    /** Named and spread arguments need not stand where their parameters do. */
    private static boolean isPositional(TokenizedLines code, TokenizedLines.Call call) {
        return call.arguments().stream()
                .noneMatch(item -> code.isCode(item.from() + 1, "=")
                        || Set.of("*", "**", "...").contains(code.text(item.from()))
                        || code.isCode(item.to() - 1, "..."));
    }

    private Match rewritten(TokenizedLines code, TokenizedLines.Call call) {
        List<TokenizedLines.Span> all = call.arguments();
        List<TokenizedLines.Span> own = ownItems(code, call);
        List<String> texts = new ArrayList<>();
        all.subList(0, all.size() - own.size()).forEach(receiver -> texts.add(code.source(receiver)));
        items.forEach(item -> texts.add(item.index() < 0 ? item.guess() : code.source(own.get(item.index()))));
        if (all.isEmpty() || texts.isEmpty()) {
            return Match.ofTokens(code.at(call.open()), code.at(call.close()), "(" + String.join(", ", texts) + ")");
        }
        TokenizedLines.Span last = all.get(all.size() - 1);
        String space = code.spaceBefore(last.from());
        return Match.ofTokens(
                code.at(all.get(0).from()),
                code.at(last.to() - 1),
                String.join(space.contains("\n") ? "," + space : ", ", texts));
    }
}
