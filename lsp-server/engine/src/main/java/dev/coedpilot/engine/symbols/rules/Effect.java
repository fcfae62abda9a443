package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Use;
import java.util.List;
import java.util.Optional;

/**
 * What one change has done to the project.
 *
 * @param key the same in each round, for as long as the change's baseline is
 * @param summary a sentence without a full stop
 * @param path with {@code line}, where the user made it, in the present text
 * @param name what the broken code calls the declaration
 * @param newParameters the names of those that it adds
 * @param needs those of them for which a call has no value
 * @param sorting empty unless every mention of the name was looked at
 * @param newPath the name that the file at {@code path} must get
 */
public record Effect(
        String key,
        String summary,
        String path,
        int line,
        String name,
        List<Repair> repairs,
        List<String> newParameters,
        List<String> needs,
        Optional<Sorting> sorting,
        Optional<String> newPath) {
    /** @param related all uses, also the finished and the unsettled ones. Other mentions are of something else. */
    public record Sorting(Declaration declaration, List<Use> related) {}

    static Effect of(String key, String summary, Declaration at, List<Repair> repairs) {
        return of(key, summary, at.file().path(), at.file().lineOf(at.nameNode().start()), at.name(), repairs);
    }

    static Effect of(String key, String summary, String path, int line, String name, List<Repair> repairs) {
        return new Effect(
                key, summary, path, line, name, repairs, List.of(), List.of(), Optional.empty(), Optional.empty());
    }

    static String key(String kind, Declaration baseline) {
        return kind + " " + baseline.file().path() + " " + baseline.nameNode().start() + " " + baseline.name();
    }
}
