package dev.coedpilot.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
    @TempDir
    Path temporary;

    private Project project;
    private String top;

    @BeforeEach
    void openAWorkspace() throws IOException {
        new Folder(temporary).write("workspace/a.py", "on disk\n");
        project = new Project(
                new Roots(List.of(temporary.resolve("workspace").toUri().toString())));
        top = Roots.pathOf(temporary.toRealPath());
    }

    @Test
    void takesOpenFilesFromOutsideButNoSecretsAndNoViewsOfOtherRevisions() {
        Stream.of(top + "/other/b.py", top + "/.aws/config", top + "/other/.env", "untitled:1", "git:/a.py?ref=HEAD")
                .forEach(path -> project.opened(path, Text.of("text")));

        assertThat(paths()).containsExactlyInAnyOrder(top + "/workspace/a.py", top + "/other/b.py", "untitled:1");
    }

    @Test
    void theDiskDoesNotStandInForABufferThatIsKeptOut() {
        project.opened(top + "/workspace/a.py", Text.of("on disk"));
        project.typed(top + "/workspace/a.py", Text.of("# DO NOT EDIT\non disk"));
        assertThat(paths()).isEmpty();

        project.closed(top + "/workspace/a.py");
        assertThat(paths()).hasSize(1);
    }

    private Set<String> paths() {
        return project.moment("", Cancellation.NEVER).snapshot().files().keySet();
    }
}
