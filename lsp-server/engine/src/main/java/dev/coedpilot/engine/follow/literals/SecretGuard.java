package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.secrets.Secrets;
import dev.coedpilot.engine.syntax.Codebase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells the changes of secrets, which are neither followed nor quoted. It reads each file once. */
final class SecretGuard {
    /** A shorter text is part of many a secret by chance. */
    private static final int TELLING_LENGTH = 4;

    private record File(Codebase codebase, String path) {}

    private final Map<File, Secrets> byFile = new HashMap<>();

    /** Whether a change's texts hold a secret or are part of one, where it was made or where it is mentioned. */
    boolean areAmong(List<String> texts, FollowInput input, List<Edit> edits, List<Mention> mentions) {
        return Stream.concat(
                        edits.stream()
                                .flatMap(edit -> Stream.of(
                                        new File(input.before(), edit.path()), new File(input.now(), edit.path()))),
                        mentions.stream()
                                .map(mention ->
                                        new File(input.now(), mention.line().path())))
                .distinct()
                .map(this::secretsOf)
                .anyMatch(secrets -> texts.stream().anyMatch(text -> isSecret(text, secrets)));
    }

    private static boolean isSecret(String text, Secrets secrets) {
        // A secret with an escape or a placeholder's signs is not known by its wording, but its pieces are.
        return !secrets.blankedIn(text).equals(text)
                || Wording.piecesOf(text)
                        .flatMap(piece -> Stream.of(piece.split("[\\\\\"'\n\r\t]", -1)))
                        .anyMatch(piece -> piece.length() >= TELLING_LENGTH && secrets.include(piece));
    }

    private Secrets secretsOf(File file) {
        file.codebase().cancellation().check();
        return byFile.computeIfAbsent(
                file,
                unused -> Secrets.in(
                        file.path(),
                        file.codebase().snapshot().text(file.path()).lines()));
    }
}
