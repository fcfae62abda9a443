package dev.coedpilot.eclipse.core.lsp;

import dev.coedpilot.eclipse.core.model.Refusal;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.equinox.security.storage.ISecurePreferences;
import org.eclipse.equinox.security.storage.SecurePreferencesFactory;
import org.eclipse.equinox.security.storage.StorageException;

/**
 * The LLMs' keys and the model services' tokens in Eclipse's secure storage, which all workspaces share. Each is filed
 * under its server's origin, so that no other host gets it. The storage may wait for a master password, so it has a thread of its own.
 */
final class Keyring implements AutoCloseable {
    private static final String NODE = "dev.coedpilot.eclipse.core";

    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(task -> ClientThread.daemon(task, "CoEdPilot keyring"));
    private final Map<String, CompletableFuture<String>> keys = new ConcurrentHashMap<>();

    /** Empty until it has been read or written, and an empty text if there is no key. */
    Optional<String> known(String origin) {
        return Optional.ofNullable(keys.get(origin))
                .filter(key -> key.isDone() && !key.isCompletedExceptionally())
                .map(CompletableFuture::join);
    }

    /** It asks the storage once, or again after a failure. */
    CompletableFuture<String> read(String origin) {
        return keys.compute(
                origin,
                (unused, key) -> key == null || key.isCompletedExceptionally()
                        ? CompletableFuture.supplyAsync(() -> stored(origin), thread)
                        : key);
    }

    /** The key is known at once, even if it cannot be stored. An empty one removes the old. */
    CompletableFuture<Void> write(String origin, String key) {
        keys.put(origin, CompletableFuture.completedFuture(key));
        return CompletableFuture.runAsync(() -> store(origin, key), thread);
    }

    private static String stored(String origin) {
        try {
            return node().get(origin, "");
        } catch (StorageException | IOException e) {
            throw new Refusal(
                    "Cannot read the key or token from secure storage; try again, or enter it anew in the preferences. "
                            + e.getMessage(),
                    e);
        }
    }

    private static void store(String origin, String key) {
        try {
            ISecurePreferences node = node();
            if (key.isEmpty()) {
                node.remove(origin);
            } else {
                node.put(origin, key, /* encrypt= */ true);
            }
            node.flush();
        } catch (StorageException | IOException e) {
            throw new Refusal(
                    "Cannot write to secure storage, so the change of the key or token lasts only until Eclipse ends. "
                            + e.getMessage(),
                    e);
        }
    }

    private static ISecurePreferences node() throws IOException {
        ISecurePreferences root = SecurePreferencesFactory.getDefault();
        if (root == null) {
            throw new IOException("Its file cannot be opened.");
        }
        return root.node(NODE);
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
