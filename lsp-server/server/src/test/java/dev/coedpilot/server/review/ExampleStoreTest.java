package dev.coedpilot.server.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.review.llm.Example;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleStoreTest {
    private static final String VERSION_1 =
            "{\"version\":1,\"comment\":\"Too short\",\"intention\":\"Wait longer\",\"before\":\"wait(1);\\n\",\"after\":\"wait(9);\\n\"}\n";

    @TempDir
    Path root;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void readsAndWritesVersion1() {
        Folder folder = new Folder(root).write("old.jsonl", VERSION_1);
        List<Example> examples = new ExampleStore(root.resolve("old.jsonl")).read(warnings::add);
        ExampleStore fresh = new ExampleStore(root.resolve("a/new.jsonl"));

        assertThat(examples)
                .containsExactly(new Example(
                        "Too short", "Wait longer", Text.of("wait(1);"), new LineRange(0, 1), Text.of("wait(9);")));
        assertThat(List.of(fresh.add(examples), fresh.add(examples))).containsExactly(1, 0);
        assertThat(folder.read("a/new.jsonl")).isEqualTo(VERSION_1);
        assertThat(warnings).isEmpty();
    }

    @Test
    void keepsTheLinesThatItCannotRead() {
        String unreadable = VERSION_1.replace(":1,", ":2,") + "{\"comment\": \"cut sh";
        Folder folder = new Folder(root).write("store", unreadable);
        ExampleStore store = new ExampleStore(root.resolve("store"));

        store.add(List.of(Example.of("Rename", Text.of("a"), Text.of("b"))));

        assertThat(folder.read("store")).startsWith(unreadable + "\n");
        assertThat(store.read(warnings::add)).extracting(Example::comment).containsExactly("Rename");
        assertThat(warnings).singleElement().asString().contains("Left out 2", "reads only version 1");
    }
}
