package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelPackTest {
    @TempDir
    Path root;

    private Folder pack;

    @BeforeEach
    void copyTheShippedPack() {
        pack = new Folder(root);
        Stream.of("manifest.json", "model.pt", "tokenizer.json")
                .forEach(name -> pack.write(name, new Folder(ShippedPack.FOLDER).bytes(name)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest.json", "model.pt", "tokenizer.json"})
    void namesAMissingFile(String name) throws IOException {
        Files.delete(root.resolve(name));
        check(name + " is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"model.pt", "tokenizer.json"})
    void noticesOneChangedBit(String name) {
        byte[] bytes = pack.bytes(name);
        bytes[bytes.length / 2] ^= 1;
        pack.write(name, bytes);
        check(name + " does not match its checksum");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"formatVersion": 1, | not valid JSON
            ''                   | no formatVersion
            []                   | no formatVersion
            {"formatVersion": 2} | has format version 2, and this release reads version 1
            {"formatVersion": 1} | no checksum for model.pt
            """)
    void explainsABadManifest(String manifest, String cause) {
        pack.write("manifest.json", manifest);
        check(cause);
    }

    @Test
    void explainsAFileThatMatchesItsChecksumButIsNoModel() throws IOException {
        ShippedPack.toRun();
        ObjectNode manifest = (ObjectNode) new ObjectMapper().readTree(pack.bytes("manifest.json"));
        manifest.withObject("sha256").set("model.pt", manifest.at("/sha256/tokenizer.json"));
        pack.write("model.pt", pack.bytes("tokenizer.json")).write("manifest.json", manifest.toString());
        check("cannot load the model pack");
    }

    private void check(String cause) {
        assertThatThrownBy(() -> LocalModel.load(root))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(root.toString(), cause)
                .hasMessageNotContaining("\n");
    }
}
