package dev.coedpilot.engine.secrets;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands numbered masks in for the secrets of one request, and puts the values back into its reply. A number tells
 * which values are equal, and nothing else of them.
 */
public final class Masks {
    private static final Pattern MASK = Pattern.compile("COEDMASK\\d{1,9}X");

    /** A mask, or what a model may make of one. */
    private static final Pattern LIKE_MASK = Pattern.compile(MASK.pattern() + "|(?i:coed_?m)");

    private final Secrets secrets;
    private final Map<String, String> masks = new HashMap<>();
    private final Map<String, String> values = new HashMap<>();

    public Masks(Secrets secrets) {
        this.secrets = secrets;
    }

    static boolean isMask(String value) {
        return MASK.matcher(value).matches();
    }

    /** What already looks like a mask is masked too, so that it cannot be taken for another value. */
    public String hide(String text) {
        return secrets.replace(
                text, this::maskOf, rest -> LIKE_MASK.matcher(rest).replaceAll(other -> maskOf(other.group())));
    }

    public List<String> hide(List<String> lines) {
        return lines.stream().map(this::hide).toList();
    }

    private String maskOf(String value) {
        String mask = masks.computeIfAbsent(value, unused -> "COEDMASK" + (values.size() + 1) + "X");
        values.put(mask, value);
        return mask;
    }

    /** Empty if it holds a mask that is damaged or made up. */
    public Optional<String> restore(String reply) {
        return LIKE_MASK.matcher(reply).results().map(MatchResult::group).allMatch(values::containsKey)
                ? Optional.of(LIKE_MASK
                        .matcher(reply)
                        .replaceAll(mask -> Matcher.quoteReplacement(values.getOrDefault(mask.group(), ""))))
                : Optional.empty();
    }

    /** Whether restored lines have each masked value at most as often as the lines that they replace. */
    public boolean stayInPlace(List<String> old, List<String> restored) {
        return !secrets.areMoreIn(restored, old) && lookalikes(restored) <= lookalikes(old);
    }

    private static long lookalikes(List<String> lines) {
        return LIKE_MASK.matcher(String.join("\n", lines)).results().count();
    }
}
