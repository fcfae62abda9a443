package dev.coedpilot.syntax.unique;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells names that any library might have from those that only this project is likely to. */
final class CommonNames {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[_\\d]+|(?<=\\p{Ll})(?=\\p{Lu})");

    /** The words from which standard libraries put their names together. */
    private static final Set<String> WORDS = Set.of("""
            abs add addr address after all and any append args array as assert associate async at await back base before
            begin binary bool boolean bound box buf buffer build by byte bytes call can cancel capacity case cast change
            changed char chars check checked child children class clear client clone close cmp code collect compare
            config connect connection contains content context copy count create current data date debug default delete
            descending dictionary dir directory dispose distinct double drop each element else emplace empty enabled end
            ends entry enumerator eq equal equals err error event exception execute exists exit extend extension field
            file fill filter find first flat float flush fmt fold for format from front full get group handle handler has
            hash header headers host id if ignore in index indexed info init inner input insert instance int into invoke
            is item items iter iterator join key keys kind last left len length level line lines list load lock log long
            lower lowercase make many map match max message method millis min mode move ms mut mutable name new next no
            node none not now null num number object of off offset ok on open option options or order out output owned
            parent parse partial path point pop port pos position prefix print property ptr push put query range raw read
            reader ref remove replace request reserve reset response result reverse right root run sec seconds secs select
            self send set shared single size skip slice some sort sorted source split start starts state status stop str
            stream string strip sub suffix sum swap take task text then thread time timeout to token total trim try type
            unique unlock unwrap up update upper uppercase uri url user utf valid value values vec version view visible
            wait when where while width with write writer zero
            """.strip().split("\\s+"));

    private CommonNames() {}

    /** It has several words, of which one is not common. */
    static boolean isDistinctive(String name) {
        List<String> words = BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> word.length() > 1)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        return words.size() > 1 && !WORDS.containsAll(words);
    }
}
