package dev.coedpilot.server.patch;

import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.text.Encoding;
import dev.coedpilot.engine.text.Text;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says why a fix could spoil a file by its encoding. Each reason is a clause that names the file and the setting.
 *
 * @param configured the value of the setting
 * @param unknownSources the files that the fix may have its text from and whose encoding is unknown, by their names. It
 *     is asked only about a fix that adds more than ASCII.
 */
public record EncodingCheck(Charset configured, Supplier<Map<String, Text>> unknownSources) {
    private static final Pattern BEYOND_ASCII = Pattern.compile("\\P{ASCII}");

    /**
     * Unknown bytes, with the next one if it can end a wide character of Shift-JIS, GBK or Big5. If that looks like a
     * backslash or a backtick, the strings in the rest of the line may have been misread too.
     */
    private static final Pattern OPAQUE = Pattern.compile("\\P{ASCII}+(?:[\\\\`].*|[0-~])?", Pattern.DOTALL);

    public static boolean isAscii(String text) {
        return text.chars().allMatch(character -> character < 128);
    }

    /** Whether a file of any known encoding can take it. */
    public static boolean addsOnlyAscii(FilePatch patch) {
        return added(patch, BEYOND_ASCII).isEmpty();
    }

    /** @param name the file's, for the user */
    public Optional<String> objection(FilePatch patch, String name, Encoding target) {
        if (!target.isKnown()) {
            return added(patch, OPAQUE).isEmpty() ? Optional.empty() : Optional.of(unknown(name));
        }
        List<String> characters = added(patch, BEYOND_ASCII);
        if (characters.isEmpty()) {
            return Optional.empty();
        }
        if (characters.contains(Encoding.UNREADABLE)) {
            return Optional.of("the new text for " + name + " has bytes that could not be read" + setting());
        }
        return objectionToSource(String.join("", characters))
                .or(() -> characters.stream()
                        .filter(character -> !target.canHold(character))
                        .findFirst()
                        .map(character -> name + " cannot hold `" + character + "`" + setting()));
    }

    /** Why a file may not get a new name. */
    public Optional<String> objectionToName(String path, String newPath) {
        return objectionToSource(newPath.codePoints()
                .filter(character -> path.indexOf(character) < 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining()));
    }

    private Optional<String> objectionToSource(String text) {
        // A rename may have changed their case.
        Set<Integer> characters = beyondAscii(text);
        return characters.isEmpty()
                ? Optional.empty()
                : new TreeMap<>(unknownSources.get())
                        .entrySet().stream()
                                .filter(source -> !Collections.disjoint(
                                        characters,
                                        beyondAscii(source.getValue().content())))
                                .findFirst()
                                .map(source -> "the new text is from " + source.getKey() + ", whose encoding is unknown"
                                        + setting());
    }

    /** The reason that holds for all but ASCII in a file of an unknown encoding. */
    public String unknown(String name) {
        return "the encoding of " + name + " is unknown" + setting();
    }

    private String setting() {
        return " (the `encoding` setting is " + configured + ")";
    }

    private static Set<Integer> beyondAscii(String text) {
        return text.codePoints()
                .filter(character -> character >= 128)
                .map(Character::toLowerCase)
                .boxed()
                .collect(Collectors.toSet());
    }

    /** The matches in the new lines, less those in the lines that they replace. */
    private static List<String> added(FilePatch patch, Pattern pattern) {
        Map<String, Integer> old = new HashMap<>();
        patch.withImports().stream()
                .flatMap(each -> matches(patch.base().lines(each.range()), pattern))
                .forEach(match -> old.merge(match, 1, Integer::sum));
        return patch.withImports().stream()
                .flatMap(each -> matches(each.lines(), pattern))
                .filter(match -> old.merge(match, -1, Integer::sum) < 0)
                .toList();
    }

    private static Stream<String> matches(List<String> lines, Pattern pattern) {
        return lines.stream().flatMap(line -> pattern.matcher(line).results()).map(MatchResult::group);
    }
}
