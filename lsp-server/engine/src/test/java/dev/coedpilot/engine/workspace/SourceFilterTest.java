package dev.coedpilot.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.UncommittedChanges;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFilterTest {
    private static final List<String> SECRET = List.of(
            "client_secret_1.json",
            "terraform.tfstate.backup",
            "terraform.tfstate.1700000000.backup",
            "prod.tfvars.json",
            "secrets.prod.yaml",
            "secrets.production",
            "secrets/db.yaml",
            "deploy/Secrets/prod/db",
            ".env-local",
            ".env_prod",
            "app.env.local",
            "credentials.csv",
            "credentials.json.bak",
            "bob_accessKeys.csv",
            ".kube/config",
            "prod.kubeconfig",
            ".docker/config.json",
            "tls/server.key.old",
            "service-account.json");
    private static final List<String> SOURCE = List.of(
            "SecretManager.java",
            "credentials.go",
            "secrets.py",
            "lib/secrets/Vault.java",
            "secrets.md",
            "ServiceAccount.java",
            "serviceaccount.yaml",
            "secretary.json",
            "reset_password.txt",
            ".docker/Dockerfile",
            "application.properties",
            "environment.ts");

    @TempDir
    Path temporary;

    @Test
    void leavesOutFilesOfSecretsButNoSourceThatIsAboutThem() {
        // The name of the project's own folder says nothing of its files.
        Folder folder = new Folder(temporary.resolve("secrets"));
        Stream.concat(SECRET.stream(), SOURCE.stream()).forEach(path -> folder.write(path, "a = b\n"));
        folder.write("shop-4f2a.json", "{\n  \"type\": \"service_" + "account\",\n  \"project_id\": \"shop\"\n}\n");
        ProjectFolder project = new ProjectFolder(folder.root());

        assertThat(project.scan(Cancellation.NEVER).files()).containsOnlyKeys(SOURCE);
        assertThat(project.readOnlySources(Cancellation.NEVER).files()).isEmpty();
        assertThat(SECRET)
                .noneMatch(path -> project.admits(folder.root().resolve(path)))
                .noneMatch(SourceFilter::admitsPath);
        assertThat(SOURCE).allMatch(SourceFilter::admitsPath);
    }

    @Test
    void aCommittedSecretIsNoPriorEditWhetherChangedOrDeleted() throws IOException {
        Folder folder = new Folder(temporary);
        SECRET.forEach(path -> folder.write(path, "a = b\n"));
        folder.write("app.py", "a = 1\n").commit();
        SECRET.forEach(path -> folder.write(path, "a = c\n"));
        Files.delete(temporary.resolve("secrets/db.yaml"));

        try (WorkingTree git = WorkingTree.open(temporary)) {
            UncommittedChanges changes = UncommittedChanges.since("HEAD", git, Exclusions.NONE, UTF_8);
            assertThat(changes.before().files()).containsOnlyKeys("app.py");
            assertThat(changes.now().files()).containsOnlyKeys("app.py");
        }
    }
}
