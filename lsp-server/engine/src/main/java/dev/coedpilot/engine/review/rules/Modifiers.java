package dev.coedpilot.engine.review.rules;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses that add, drop or exchange a declaration's modifiers, as for "make it final". */
record Modifiers(RuleInput input) {
    private static final List<String> ACCESS = List.of("public", "protected", "private", "internal");

    /** In their usual order. */
    private static final List<String> ALL = Stream.concat(
                    ACCESS.stream(),
                    Stream.of(
                            "abstract",
                            "static",
                            "final",
                            "readonly",
                            "const",
                            "transient",
                            "volatile",
                            "synchronized",
                            "async"))
            .toList();

    private static final Pattern PACKAGE_ACCESS = Pattern.compile(
            "(?i)package.?(?:private|protected|local|visib|scope|level|access)|default (?:access|scope|visib)");
    private static final Pattern DECLARATION = Pattern.compile(
            "\\s*+(?:for ?\\()?(?!(?:return|throw|new|else|case|import|await|yield)\\b)(?:@\\w++ )*+[\\w.]++(?:<.*>|\\[])*\\??\\s++(?:<.*> )?[\\w$]++(?!\\.).*");

    Stream<Guess> guesses() {
        Stream<Integer> lines = input.request().lines().isPresent()
                ? input.targets().stream()
                        .flatMap(line -> Stream.concat(Stream.of(line), input.declaration(line).stream()))
                : input.targets().stream();
        return lines.distinct()
                .filter(line -> DECLARATION.matcher(input.code().line(line)).matches())
                .flatMap(this::at);
    }

    private Stream<Guess> at(int index) {
        Line line = input.line(index);
        List<Guess> guesses = new ArrayList<>();
        String together = line.text();
        for (Mention mention : input.mentions()) {
            for (String word : Line.of(
                            mention.text().toLowerCase(Locale.ROOT).replaceFirst("synchronize$", "synchronized"))
                    .texts()) {
                if (!ALL.contains(word) || Line.of(mention.text()).size() > 3) {
                    continue;
                }
                if (line.texts().contains(word)) {
                    guesses.add(Guess.ofLine(Guess.Rule.DROP_MODIFIER, index, without(line, word))
                            .from(mention, 0));
                } else if (!(ACCESS.contains(word)
                        && PACKAGE_ACCESS.matcher(input.prose()).find())) {
                    guesses.add(Guess.ofLine(Guess.Rule.ADD_MODIFIER, index, with(line, word))
                            .from(mention, 0));
                    together = with(Line.of(together), word);
                    guesses.add(Guess.ofLine(Guess.Rule.ADD_MODIFIER, index, together)
                            .from(mention, 1));
                }
            }
        }
        boolean isPackage = PACKAGE_ACCESS.matcher(input.prose()).find();
        if (isPackage || input.has(Cue.VISIBILITY) || input.says("public|protected")) {
            guesses.add(Guess.ofLine(Guess.Rule.NARROW_ACCESS, index, with(line, "private")));
            ACCESS.stream()
                    .filter(line.texts()::contains)
                    .map(word -> new Replacement(new LineRange(index, index + 1), List.of(without(line, word))))
                    .forEach(change -> guesses.add(
                            new Guess(Guess.Rule.NARROW_ACCESS, change, Optional.empty(), isPackage ? 2 : 1)));
        }
        return guesses.stream();
    }

    private static String without(Line line, String word) {
        int at = line.texts().indexOf(word);
        return line.without(at, at + 1);
    }

    private static String with(Line line, String word) {
        int at = line.at(0).equals("for") ? 2 : 0;
        while (line.at(at).equals("@") && line.at(at + 2).matches("[\\w@]+")) {
            at += 2;
        }
        if (ACCESS.contains(word) && ACCESS.contains(line.at(at))) {
            return line.replaced(at, at + 1, word);
        }
        while (ALL.subList(0, ALL.indexOf(word)).contains(line.at(at)) && at + 1 < line.size()) {
            at++;
        }
        return line.texts().contains(word) ? line.text() : line.replaced(at, at + 1, word + " " + line.at(at));
    }
}
