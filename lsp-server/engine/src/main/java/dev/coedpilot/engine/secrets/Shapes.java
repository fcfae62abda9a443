package dev.coedpilot.engine.secrets;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Secrets that their own form gives away. To stay linear, each pattern either fails within a bounded number of
 * characters or takes all that it has read.
 */
final class Shapes {
    /**
     * @param starts it is tried only where one of these stands, which is far faster than a search
     * @param rest what follows the start. Its first group is the secret; without one, the start and all of this is.
     */
    private record Shape(List<String> starts, Pattern rest, Predicate<String> isSecret) {
        Shape(String starts, String rest, Predicate<String> isSecret) {
            this(List.of(starts.split("\\|", -1)), Pattern.compile(rest), isSecret);
        }
    }

    private static final String TOKEN_STARTS = "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|glrt-|xoxb-|xoxp-|xapp-|sk-"
            + "|sk_live_|sk_test_|rk_live_|whsec_|AIza|GOCSPX-|ya29.|npm_|pypi-|hf_|dop_v1_|shpat_|hvs.|dckr_pat_"
            + "|AGE-SECRET-KEY-|eyJ";

    /** A name that starts like a token goes on in short words. */
    private static final Pattern UNBROKEN = Pattern.compile("[A-Za-z0-9]{16}");

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    TOKEN_STARTS,
                    "[\\w-]{16,}+(?:\\.[\\w-]{10,}+){0,4}+",
                    token -> UNBROKEN.matcher(token).find() || Looks.isRandom(token)),
            new Shape("SG.", "[\\w-]{22}\\.[\\w-]{43}", token -> true),
            new Shape("AKIA|ASIA", "[A-Z0-9]{16}(?![A-Za-z0-9])", token -> true),
            new Shape("$2a$|$2b$|$2y$|$5$|$6$|$argon2", "[\\w$./+=,]{30,}+", hash -> true),
            new Shape("hooks.slack.com/services/", "([\\w/]{20,}+)", path -> true),
            new Shape("://", "[^\\s:/\"'`]{0,100}+:([^\\s/\"'`]{1,200})@[\\w\\[$%{]", Shapes::isPassword),
            new Shape("://", "([\\w-]{16,200}+)@", Looks::hasLettersAndDigits),
            new Shape(":", "([^\\s:\"'`@]{1,200}+)@(?:tcp|unix)\\(", Shapes::isPassword),
            new Shape("jdbc:oracle:", "\\w{1,8}+:\\w{1,100}+/([^\\s@\"']{1,200}+)@", Shapes::isPassword),
            new Shape(" -u| --user", "[ =][\"']?[\\w.@-]{1,100}+:([^\\s\"'$]{6,}+)", Shapes::isPassword),
            new Shape("IDENTIFIED BY|identified by|PASSWORD|with password", " '([^'\n]{1,200}+)'", Shapes::isPassword),
            new Shape("Bearer ", "([\\w.~+/-]{8,}+=*+)", Looks::hasLettersAndDigits),
            new Shape(
                    "Bearer |bearer |Basic |Token |token ",
                    "([\\w.~+/-]{8,}+=*+)",
                    value -> Looks.isRandom(value) || (Looks.hasLettersAndDigits(value) && !Looks.isWords(value))));

    private static final int RANDOM_LENGTH = 24;
    private static final int HEX_LENGTH = 32;
    private static final Pattern SEGMENT = Pattern.compile("[^/]{" + RANDOM_LENGTH + ",}+");

    /** Digests and embedded data are random too, but public, and a new digest is often wanted in several places. */
    private static final Pattern PUBLIC = Pattern.compile(
            "(?i)sha-?\\d|sha\\b|md5|hash|digest|checksum|integrity|commit|\\brev|etag|\\bh1:|;base64,|ssh-(?:rsa|ed)|public");

    private static final int LABEL_REACH = 40;
    private static final Pattern LAST_LINE =
            Pattern.compile("[\\s\"'+,]{1,80}+([A-Za-z0-9+/]{2,}+={1,2})(?![\\w=\"'$({]\\w)");
    private static final int MIN_PASSWORD = 3;

    private Shapes() {}

    static void find(String content, Consumer<Found> found) {
        for (Shape shape : SHAPES) {
            shape.starts().forEach(start -> find(content, shape, start, found));
        }
        for (int start = 0; start < content.length(); ) {
            int end = start;
            while (end < content.length() && isInRun(content.charAt(end))) {
                end++;
            }
            if (end - start >= RANDOM_LENGTH && !isPublic(content, start)) {
                int padding = content.startsWith("==", end) ? 2 : content.startsWith("=", end) ? 1 : 0;
                findRandom(content, new Found(start, end + padding), found);
            }
            // The letter of an escaped line end belongs to no run.
            start = end + (content.startsWith("\\n", end) ? 2 : 1);
        }
    }

    private static void find(String content, Shape shape, String start, Consumer<Found> found) {
        for (int at = content.indexOf(start); at >= 0; ) {
            int read = at + start.length();
            boolean isInWord =
                    at > 0 && Character.isLetter(start.charAt(0)) && Character.isLetterOrDigit(content.charAt(at - 1));
            Matcher rest = shape.rest().matcher(content).region(read, content.length());
            if (!isInWord && rest.lookingAt()) {
                Found value =
                        rest.groupCount() == 0 ? new Found(at, rest.end()) : new Found(rest.start(1), rest.end(1));
                if (!Looks.isStandIn(value.in(content)) && shape.isSecret().test(value.in(content))) {
                    found.accept(value);
                }
                read = rest.end();
            }
            at = content.indexOf(start, read);
        }
    }

    private static boolean isInRun(char character) {
        return character < 128 && (Character.isLetterOrDigit(character) || "+/_-".indexOf(character) >= 0);
    }

    private static boolean isPassword(String value) {
        return value.length() >= MIN_PASSWORD
                && !value.matches("(?i)pass(?:word)?|pwd|secret")
                && !value.contains("${");
    }

    private static boolean isPublic(String content, int start) {
        String before = content.substring(Math.max(start - LABEL_REACH, 0), start);
        return PUBLIC.matcher(before.substring(before.lastIndexOf('\n') + 1)).find()
                || PUBLIC.matcher(content).region(start, content.length()).lookingAt();
    }

    private static void findRandom(String content, Found run, Consumer<Found> found) {
        String value = run.in(content);
        if (Looks.isHex(value.replace("-", ""))) {
            // Anywhere but in a literal of its own, it is an id. So is a UUID.
            boolean isQuoted = run.start() > 0 && "\"'".indexOf(content.charAt(run.start() - 1)) >= 0;
            if (isQuoted && value.length() >= HEX_LENGTH && Looks.isHex(value) && Looks.isRandom(value)) {
                found.accept(run);
            }
        } else if (Looks.hasBothCases(value) && Looks.isRandom(value)) {
            found.accept(run);
            Matcher rest = LAST_LINE.matcher(content).region(run.end(), content.length());
            if (rest.lookingAt() && rest.group().contains("\n")) {
                found.accept(new Found(rest.start(1), rest.end(1)));
            }
        } else {
            SEGMENT.matcher(value)
                    .results()
                    .filter(part ->
                            (Looks.hasBothCases(part.group()) || part.group().matches("[^\\W_]++"))
                                    && !Looks.isHex(part.group())
                                    && Looks.isRandom(part.group()))
                    .forEach(part -> found.accept(new Found(run.start() + part.start(), run.start() + part.end())));
        }
    }
}
