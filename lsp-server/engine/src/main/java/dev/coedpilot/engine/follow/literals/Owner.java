package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.index.NameIndex;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The constant, parameter, key or option that a value belongs to.
 *
 * @param words in lower case, without those that say nothing, such as "default"
 */
record Owner(String name, List<String> words) {
    private static final Set<String> FILLERS =
            Set.of("default", "defaults", "get", "set", "is", "with", "value", "const", "var");
    private static final Pattern TYPED = Pattern.compile("(\\w++)\\??: ?[\\w.\\[\\]<>| ]+?\\s*+=\\s*+[\"']?$");
    private static final Pattern BOUND = Pattern.compile(
            "(?<![\\w.-])([\\w.-]++)[\"']?(?: (?:u?int\\d*|float\\d+|bool|string))?\\s*+(?:[:?]?=|:|>|\\?\\?|\\|\\|)\\s*+[\"']?$");
    private static final Pattern NAMED_BEFORE =
            Pattern.compile("\\(\\s*+[\"'](?:-\\w[\"', ]++)?-{0,2}([A-Za-z][\\w.-]++)[^()]*[,=]\\s*+[\"']?$");
    private static final Pattern MARKED = Pattern.compile(
            "`-{0,2}([\\w.-]++)`|\\b([a-z]++(?:[A-Z_][a-zA-Z]++){1,8}|[A-Z]++(?:_[A-Z]++){1,8})\\b|\\.(\\w++) ==");

    static Optional<Owner> named(String name) {
        List<String> words = Names.words(name).stream()
                .filter(word -> !FILLERS.contains(word))
                .toList();
        return words.isEmpty() || Names.isKeyword(name) ? Optional.empty() : Optional.of(new Owner(name, words));
    }

    /** What a value is assigned to or is the default of, from the text before it on its line. */
    static Optional<Owner> boundAfter(String before) {
        for (Pattern pattern : List.of(TYPED, BOUND, NAMED_BEFORE)) {
            Matcher found = pattern.matcher(before);
            if (found.find()) {
                Optional<Owner> owner = named(lastPart(found.group(1)));
                if (owner.isPresent()) {
                    return owner;
                }
            }
        }
        return Optional.empty();
    }

    /** The name closest before a value, or else after it, that a sentence or an assertion marks as code. */
    static Optional<Owner> mentionedAround(Swap.Word value) {
        return marked(value.before())
                .reduce((first, later) -> later)
                .or(() -> marked(value.after()).findFirst());
    }

    private static Stream<Owner> marked(String text) {
        return MARKED.matcher(text)
                .results()
                .map(found -> found.group(found.group(1) != null ? 1 : found.group(2) != null ? 2 : 3))
                .filter(name -> !name.matches("(assert|to[A-Z]|is(Equal|True|False)|(strict|deep)Equal).*"))
                .flatMap(name -> named(lastPart(name)).stream());
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** In any case style, or as words of a sentence. */
    boolean isNamedIn(String text) {
        return Collections.indexOfSubList(Names.words(text), words) >= 0;
    }

    List<Line> linesNaming(FollowInput input) {
        return words.stream()
                .map(word -> input.linesWith(Term.word(word)))
                .min(Comparator.comparingLong(NameIndex.Occurrences::lineCount))
                .stream()
                .flatMap(occurrences -> Line.all(occurrences, input).stream())
                .filter(line -> isNamedIn(line.text()))
                .toList();
    }
}
