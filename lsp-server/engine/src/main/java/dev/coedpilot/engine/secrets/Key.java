package dev.coedpilot.engine.secrets;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A name whose value may be a secret.
 *
 * @param word the last of its words
 */
record Key(Strength strength, String word) {
    /** The less a name says, the more its value must look like a secret. */
    enum Strength {
        /** As {@code dbPassword}. */
        SURE,
        /** As {@code token}, which a parser has too. */
        LIKELY,
        /** As {@code key}. */
        POSSIBLE
    }

    private static final String SECRET = "(?:pass ?(?:word|wd|phrase|code)|secret|credential"
            + "|(?:api|access|secret|private|account|auth|master|signing|encryption|licen[sc]e) ?key"
            + "|(?:api|access|auth|refresh|bearer|bot|private|secret) ?token|(?:db|smtp|mail|admin|user) ?(?:pass|pwd?)| pwd)s?";
    private static final Pattern SURE = Pattern.compile(".*" + SECRET);
    private static final Pattern LIKELY =
            Pattern.compile(".*(?:" + SECRET + ".*|tokens?| (?:pass|pw|psk|auth|authorization|creds))");
    private static final Pattern POSSIBLE =
            Pattern.compile(".*(?:keys?| (?:salt|pepper|sig|signature|cookie|session ?id)| token .*)");

    /** Last words that make it a name of something about a secret. */
    private static final Pattern ABOUT = Pattern.compile(
            ".* (?:url|uri|file|path|dir|name|type|field|label|header|pattern|regex|algorithm|encoder|encoding|class|ref"
                    + "|arn|version|error|message|public key)s?");

    private static final Pattern PATH_OR_VERSION =
            Pattern.compile("(?:[.~]{0,2}/|\\w++://|classpath:|file:)[\\w./:;-]*+|[\\w.-]++/[\\w./-]*\\.[a-z]{1,4}"
                    + "|[\\^~>=v]{0,2}\\d++\\.\\d++\\.[\\w.-]++");
    private static final Pattern VARIABLE = Pattern.compile("[A-Z]++_[A-Z_]++");
    private static final int MIN_SURE = 4;
    private static final int MIN_LIKELY = 8;
    private static final int MIN_POSSIBLE = 16;

    static Optional<Key> of(String name) {
        List<String> words = Looks.words(name);
        String all = " " + String.join(" ", words);
        if (ABOUT.matcher(all).matches()) {
            return Optional.empty();
        }
        Optional<Strength> strength = SURE.matcher(all).matches()
                ? Optional.of(Strength.SURE)
                : LIKELY.matcher(all).matches()
                        ? Optional.of(Strength.LIKELY)
                        : POSSIBLE.matcher(all).matches() ? Optional.of(Strength.POSSIBLE) : Optional.empty();
        return strength.map(own -> new Key(own, words.get(words.size() - 1)));
    }

    /** For where it is not plain that the value is assigned to it. */
    Key doubted() {
        return strength == Strength.SURE ? new Key(Strength.LIKELY, word) : this;
    }

    /** For settings, where a token is no parser's, and a key is seldom a map's. */
    Key trusted() {
        if (strength == Strength.POSSIBLE && word.equals("key")) {
            return new Key(Strength.LIKELY, word);
        }
        return strength == Strength.LIKELY && word.matches("token|pass|pw|psk") ? new Key(Strength.SURE, word) : this;
    }

    boolean takes(String value) {
        if (value.length() < MIN_SURE || Looks.isStandIn(value) || value.contains("${")) {
            return false;
        }
        if (value.length() >= MIN_POSSIBLE && value.indexOf(' ') < 0 && Looks.isRandom(value)) {
            return true;
        }
        return !PATH_OR_VERSION.matcher(value).matches()
                && switch (strength) {
                    case SURE -> value.chars().anyMatch(Character::isLetterOrDigit) && !isLabel(value);
                    case LIKELY -> value.length() >= MIN_LIKELY && Looks.hasLettersAndDigits(value);
                    case POSSIBLE -> false;
                };
    }

    /** As in {@code PASSWORD = "db.password"}, or a form's "Enter a password". */
    private boolean isLabel(String value) {
        return VARIABLE.matcher(value).matches()
                || (value.chars().noneMatch(Character::isDigit)
                        && Looks.words(value).contains(word));
    }
}
