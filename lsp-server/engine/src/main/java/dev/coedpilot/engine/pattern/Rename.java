package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Replaces a name, or for the other kinds of rename its words, wherever they stand. */
record Rename(String from, String to, Rewrite.Kind kind) implements Rule {
    /** Shorter words are part of too many unrelated names. */
    private static final int MIN_VARIANT_LENGTH = 3;

    /** The rename itself, and its weaker forms. */
    static List<Rename> allOf(String from, String to) {
        List<Rename> renames = new ArrayList<>(List.of(new Rename(from, to, Rewrite.Kind.RENAME)));
        List<String> old = Spelling.words(from);
        List<String> changed = Spelling.words(to);
        if (Names.isKeyword(from) || Names.isKeyword(to) || !hasVariants(old, changed)) {
            return renames;
        }
        renames.add(new Rename(from, to, Rewrite.Kind.RENAME_VARIANT));
        int wholeSize = old.size();
        while (Math.min(old.size(), changed.size()) > 1 && old.get(0).equalsIgnoreCase(changed.get(0))) {
            old = old.subList(1, old.size());
            changed = changed.subList(1, changed.size());
        }
        while (Math.min(old.size(), changed.size()) > 1
                && old.get(old.size() - 1).equalsIgnoreCase(changed.get(changed.size() - 1))) {
            old = old.subList(0, old.size() - 1);
            changed = changed.subList(0, changed.size() - 1);
        }
        if (old.size() < wholeSize && hasVariants(old, changed)) {
            String separator = to.contains("_") ? "_" : "";
            renames.add(new Rename(String.join("_", old), String.join(separator, changed), Rewrite.Kind.RENAME_PART));
        }
        return renames;
    }

    private static boolean hasVariants(List<String> old, List<String> changed) {
        return String.join("", old).length() >= MIN_VARIANT_LENGTH
                && !changed.isEmpty()
                && !String.join("_", old).equalsIgnoreCase(String.join("_", changed));
    }

    /** The name under this rename or its variant; itself if neither applies. */
    static String anyForm(String name, String from, String to) {
        return name.equals(from)
                ? to
                : name.length() >= MIN_VARIANT_LENGTH && hasVariants(Spelling.words(from), Spelling.words(to))
                        ? new Rename(from, to, Rewrite.Kind.RENAME_VARIANT)
                                .renamed(name)
                                .orElse(name)
                        : name;
    }

    @Override
    public List<Term> anchors() {
        return kind == Rewrite.Kind.RENAME
                ? List.of(Term.name(from))
                : Names.words(from).stream().max(Comparator.comparingInt(String::length)).map(Term::word).stream()
                        .toList();
    }

    @Override
    public String subject() {
        return from;
    }

    @Override
    public List<Match> matches(Site site) {
        TokenizedLines.Span line = site.lineSpan();
        return site.code().tokens().subList(line.from(), line.to()).stream()
                .filter(Token::isName)
                .flatMap(token -> renamed(token.text()).map(name -> Match.ofTokens(token, token, name)).stream())
                .toList();
    }

    private Optional<String> renamed(String name) {
        if (kind == Rewrite.Kind.RENAME) {
            return name.equals(from) ? Optional.of(to) : Optional.empty();
        }
        List<String> old = Spelling.words(from);
        List<String> changed = Spelling.words(to);
        boolean isExact = kind == Rewrite.Kind.RENAME_VARIANT && name.equals(from);
        // As userId after id became userId.
        boolean isDone = changed.size() > old.size()
                && Spelling.replace(name, changed, old, false).isPresent();
        return isExact || isDone ? Optional.empty() : Spelling.replace(name, old, changed, to.contains("_"));
    }
}
