package dev.coedpilot.engine.workspace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices commits and branch switches in the working trees of some files. */
public final class Checkouts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Checkouts.class);

    private final Map<Path, Checkout> byTop = new HashMap<>();

    private record Checkout(WorkingTree git, String head) {}

    /** From now on, also watches the working tree that holds this absolute path, if there is one. */
    public void watch(Path file) {
        try {
            WorkingTree.topOf(file).filter(top -> !byTop.containsKey(top)).ifPresent(top -> {
                WorkingTree git = WorkingTree.open(top);
                byTop.put(top, new Checkout(git, git.head()));
            });
        } catch (BadInputException e) {
            LOG.debug("Cannot watch {}", file, e);
        }
    }

    /** The top folders of those that are at another commit than at the last call. */
    public List<Path> moved() {
        List<Path> moved = new ArrayList<>();
        byTop.replaceAll((top, checkout) -> {
            String head = checkout.git().head();
            if (!head.equals(checkout.head())) {
                moved.add(top);
            }
            return new Checkout(checkout.git(), head);
        });
        return moved;
    }

    @Override
    public void close() {
        byTop.values().forEach(checkout -> checkout.git().close());
    }
}
