package dev.coedpilot.engine.syntax;

import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One state of a project, parsed as far as it is asked about. A path always gives the same {@link SourceFile}. */
public final class Codebase {
    private final Snapshot snapshot;
    private final Sources sources;
    private final Cancellation cancellation;
    private final Map<String, Optional<SourceFile>> files = new HashMap<>();
    private final Map<Language, List<String>> paths = new HashMap<>();
    private final Map<String, Words> words = new HashMap<>();
    private final Map<Language, Resolver> resolvers = new HashMap<>();

    public Codebase(Snapshot snapshot, Sources sources, Cancellation cancellation) {
        this.snapshot = snapshot;
        this.sources = sources;
        this.cancellation = cancellation;
    }

    /** The same project with some files in other texts. The others keep their trees. */
    public Codebase with(Map<String, Text> texts) {
        Map<String, Text> all = new LinkedHashMap<>(snapshot.files());
        all.putAll(texts);
        Codebase other = new Codebase(new Snapshot(all), sources, cancellation);
        other.files.putAll(files);
        other.files.keySet().removeAll(texts.keySet());
        return other;
    }

    /** Every file, also those of no language, such as {@code go.mod}. */
    public Snapshot snapshot() {
        return snapshot;
    }

    public List<Language> languages() {
        return sources.languages();
    }

    /** It is checked whenever a file is asked for. */
    public Cancellation cancellation() {
        return cancellation;
    }

    /** Empty if there is none, or no language reads it. */
    public Optional<SourceFile> file(String path) {
        cancellation.check();
        return files.computeIfAbsent(path, unused -> snapshot.find(path).flatMap(text -> sources.parse(path, text)));
    }

    /** In their order. It parses nothing. */
    public List<String> paths(Language language) {
        return paths.computeIfAbsent(
                language,
                unused -> snapshot.files().keySet().stream()
                        .filter(path ->
                                language.extensions().contains(FileName.of(path).extension()))
                        .toList());
    }

    /** Those that hold every word of a phrase, and seldom one more. It parses nothing. */
    public List<String> pathsWith(Language language, String phrase) {
        int[] wanted = Words.of(phrase);
        return paths(language).stream()
                .filter(path -> words.computeIfAbsent(path, unused -> sources.words(snapshot.text(path)))
                        .hasAll(wanted))
                .toList();
    }

    /** The same, parsed. */
    public List<SourceFile> filesWith(Language language, String phrase) {
        return pathsWith(language, phrase).stream()
                .flatMap(path -> file(path).stream())
                .toList();
    }

    public Resolver resolver(Language language) {
        return resolvers.computeIfAbsent(language, unused -> language.resolver(this));
    }
}
