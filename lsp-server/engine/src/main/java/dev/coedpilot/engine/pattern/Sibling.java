package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A new name was put beside an old one, as a field or a parameter is, so lines about the old one get a twin. */
record Sibling(String old, String added) implements Rule {
    private static final int MAX_BLOCK_LINES = 6;

    /** Pairs the first name that only the new text has with the name at the same place in its neighbour. */
    static Optional<Sibling> of(List<Token> added, List<Token> neighbour) {
        List<String> newNames = codeNames(added);
        List<String> oldNames = codeNames(neighbour);
        List<String> onlyNew =
                newNames.stream().filter(name -> !oldNames.contains(name)).toList();
        List<String> onlyOld =
                oldNames.stream().filter(name -> !newNames.contains(name)).toList();
        return onlyNew.isEmpty() || onlyOld.isEmpty()
                ? Optional.empty()
                : Optional.of(new Sibling(declared(onlyOld, neighbour), declared(onlyNew, added)));
    }

    private static List<String> codeNames(List<Token> tokens) {
        return tokens.stream()
                .filter(token -> token.isName() && token.zone() != Token.Zone.COMMENT && !Names.isKeyword(token.text()))
                .map(Token::text)
                .toList();
    }

    /** The first that is assigned to, called or ends a declaration; else the first, as in Go's {@code size int}. */
    private static String declared(List<String> names, List<Token> tokens) {
        boolean startsWithType = Character.isUpperCase(names.get(0).charAt(0))
                && Character.isLowerCase(names.get(names.size() - 1).charAt(0));
        return IntStream.range(0, tokens.size())
                .filter(index -> names.contains(tokens.get(index).text())
                        && (index + 1 == tokens.size()
                                ? startsWithType
                                : Set.of("=", ":", ":=", ";", "(", "?")
                                        .contains(tokens.get(index + 1).text())))
                .mapToObj(index -> tokens.get(index).text())
                .findFirst()
                .orElse(names.get(0));
    }

    @Override
    public Rewrite.Kind kind() {
        return Rewrite.Kind.SIBLING;
    }

    @Override
    public List<Term> anchors() {
        return List.of(Term.name(old));
    }

    @Override
    public String subject() {
        return old;
    }

    @Override
    public List<Match> matches(Site site) {
        Text text = site.text();
        LineRange block = Layout.block(text, site.line());
        TokenizedLines.Span span = site.code().spanOf(block);
        boolean isWhole = block.size() <= MAX_BLOCK_LINES
                && site.code().nesting(span) == 0
                && site.code().at(site.lineSpan().from()).zone() != Token.Zone.COMMENT
                && !site.code().isCode(span.from(), "return");
        if (!isWhole
                || Names.in(text.lines(text.clamp(block.start() - MAX_BLOCK_LINES, block.end() + MAX_BLOCK_LINES)))
                        .contains(added)) {
            return List.of();
        }
        List<String> twin = new Analogy(Map.of(old, added)).applyTo(text.lines(block));
        return List.of(Match.ofLines(text, LineRange.gapBefore(block.end()), twin));
    }
}
