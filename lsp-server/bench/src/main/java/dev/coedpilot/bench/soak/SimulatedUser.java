package dev.coedpilot.bench.soak;

import dev.coedpilot.bench.client.Buffer;
import dev.coedpilot.bench.client.ServerProcess;
import dev.coedpilot.protocol.LocationsParams;
import dev.coedpilot.protocol.OptionsParams;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Plays a user at random: bursts of editing, each followed by a round whose flags the user then deals with. */
final class SimulatedUser {
    private static final int CHANGES_PER_ROUND = 64;

    /** How long the server waits after a change before it starts a round by itself. */
    private static final int DELAY_MILLIS = 400;

    /** Long enough for the model to start, and mostly too short for it to finish. */
    private static final int MAX_HESITATION_MILLIS = 200;

    private final ServerProcess server;
    private final List<Path> files;
    private final Random random;
    private final RandomEdits randomEdits;
    private final Tabs tabs;
    private final Map<String, Integer> tally = new TreeMap<>();
    private Path current;

    SimulatedUser(ServerProcess server, List<Path> files, long seed) {
        this.server = server;
        this.files = files;
        random = new Random(seed);
        randomEdits = new RandomEdits(random);
        tabs = new Tabs(server, random);
        current = anyFile();
    }

    int changes() {
        return tabs.changes();
    }

    String summary() {
        return tally.entrySet().stream()
                .map(entry -> entry.getKey() + " " + entry.getValue())
                .collect(Collectors.joining(", ", "Files opened " + tabs.opened() + ", ", "."));
    }

    /** It ends with the server at rest, so that no sample counts a round's working memory. */
    void burst() throws InterruptedException {
        answerAFlag();
        int end = changes() + CHANGES_PER_ROUND;
        while (changes() < end) {
            act();
        }
        server.finishRound();
        count("finished rounds");
    }

    private void act() throws InterruptedException {
        Buffer buffer = tabs.show(current);
        int roll = random.nextInt(100);
        if (roll < 12) {
            randomEdits.typeLine(buffer);
        } else if (roll < 34) {
            randomEdits.rename(buffer);
        } else if (roll < 41) {
            randomEdits.paste(tabs.show(anyFile()), buffer);
        } else if (roll < 50) {
            randomEdits.deleteLines(buffer);
        } else if (roll < 57) {
            buffer.undo(1 + random.nextInt(30));
        } else if (roll < 67) {
            buffer.save();
            count("saves");
        } else if (roll < 88) {
            current = anyFile();
        } else if (roll < 94) {
            askForTheImpossible(buffer);
        } else if (roll < 97) {
            interruptARound(buffer);
        } else {
            cancelARequest();
        }
    }

    private void askForTheImpossible(Buffer buffer) {
        String uri = buffer.id().getUri();
        Range firstLine = new Range(new Position(0, 0), new Position(1, 0));
        OptionsParams params = random.nextBoolean()
                ? new OptionsParams(uri + ".missing" + random.nextInt(), firstLine, 1)
                : new OptionsParams(uri, firstLine, -1);
        boolean refused = server.await(server.remote().options(params).handle((answer, error) -> error != null));
        count(refused ? "refused requests" : "bad requests that were answered");
    }

    private void interruptARound(Buffer buffer) throws InterruptedException {
        randomEdits.deleteLines(buffer);
        Thread.sleep(DELAY_MILLIS + random.nextLong(MAX_HESITATION_MILLIS));
        buffer.undo(1);
        count("pauses cut short");
    }

    private void cancelARequest() throws InterruptedException {
        CompletableFuture<?> request = server.remote().locations(new LocationsParams(null, null, null));
        Thread.sleep(random.nextLong(MAX_HESITATION_MILLIS));
        if (request.cancel(true)) {
            count("cancelled requests");
        }
    }

    private void answerAFlag() {
        List<Map.Entry<Path, List<Diagnostic>>> flagged =
                List.copyOf(server.flags().entrySet());
        if (flagged.isEmpty()) {
            return;
        }
        Map.Entry<Path, List<Diagnostic>> chosen = flagged.get(random.nextInt(flagged.size()));
        Buffer buffer = tabs.show(chosen.getKey());
        Diagnostic flag = chosen.getValue().get(0);
        CodeActionParams params =
                new CodeActionParams(buffer.id(), flag.getRange(), new CodeActionContext(List.of(flag)));
        boolean accepts = random.nextInt(3) > 0;
        server.await(server.remote().getTextDocumentService().codeAction(params)).stream()
                .filter(Either::isRight)
                .map(Either::getRight)
                .filter(action -> accepts ? action.getEdit() != null : isDismissal(action))
                .findFirst()
                .ifPresent(action -> {
                    perform(action, buffer);
                    count(accepts ? "accepted flags" : "dismissed flags");
                });
    }

    private static boolean isDismissal(CodeAction action) {
        return action.getCommand() != null && action.getCommand().getCommand().equals("coedpilot.dismiss");
    }

    private void perform(CodeAction action, Buffer buffer) {
        if (action.getEdit() != null) {
            // From the bottom up, so that no edit moves the next one.
            action.getEdit().getChanges().values().stream()
                    .flatMap(List::stream)
                    .sorted(Comparator.comparing(
                                    (TextEdit edit) -> edit.getRange().getStart(),
                                    Comparator.comparingInt(Position::getLine).thenComparingInt(Position::getCharacter))
                            .reversed())
                    .forEach(buffer::apply);
        }
        Command command = action.getCommand();
        if (command != null) {
            server.await(server.remote()
                    .getWorkspaceService()
                    .executeCommand(new ExecuteCommandParams(command.getCommand(), command.getArguments())));
        }
    }

    private Path anyFile() {
        return files.get(random.nextInt(files.size()));
    }

    private void count(String event) {
        tally.merge(event, 1, Integer::sum);
    }
}
