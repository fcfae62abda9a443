package dev.coedpilot.inference;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** A folder with a model's files, which match the checksums in its manifest. */
public record ModelPack(Path folder, String name) {
    private static final int FORMAT_VERSION = 1;
    private static final String MANIFEST = "manifest.json";
    private static final String NETWORK = "model.pt";
    private static final String TOKENIZER = "tokenizer.json";
    private static final String REMEDY =
            "; restore it from the archive or the repository, or name another with --model";

    /** Checks every byte, since libtorch may crash the JVM on a damaged file. */
    public static ModelPack open(Path folder) {
        if (!Files.isRegularFile(folder.resolve(MANIFEST))) {
            throw new BadInputException("no model pack at " + folder + ": " + MANIFEST + " is missing" + REMEDY);
        }
        try {
            JsonNode manifest =
                    new ObjectMapper().readTree(folder.resolve(MANIFEST).toFile());
            verify(folder, manifest);
            return new ModelPack(folder, manifest.path("name").asText("unnamed"));
        } catch (JacksonException e) {
            throw new BadInputException(damage(folder, MANIFEST + " is not valid JSON"), e);
        } catch (IOException e) {
            throw new BadInputException("cannot read the model pack at " + folder + ": " + e + REMEDY, e);
        }
    }

    Path network() {
        return folder.resolve(NETWORK);
    }

    Path tokenizer() {
        return folder.resolve(TOKENIZER);
    }

    private static void verify(Path folder, JsonNode manifest) throws IOException {
        JsonNode version = manifest.path("formatVersion");
        if (!version.isInt()) {
            throw new BadInputException(damage(folder, MANIFEST + " has no formatVersion"));
        }
        if (version.intValue() != FORMAT_VERSION) {
            throw new BadInputException("the model pack at " + folder + " has format version " + version
                    + ", and this release reads version " + FORMAT_VERSION
                    + "; use the release of CoEdPilot that the pack came with");
        }
        for (String name : List.of(NETWORK, TOKENIZER)) {
            JsonNode expected = manifest.path("sha256").path(name);
            if (!expected.isTextual()) {
                throw new BadInputException(damage(folder, MANIFEST + " has no checksum for " + name));
            }
            if (!Files.isRegularFile(folder.resolve(name))) {
                throw new BadInputException(damage(folder, name + " is missing"));
            }
            if (!expected.textValue().equalsIgnoreCase(sha256(folder.resolve(name)))) {
                throw new BadInputException(damage(folder, name + " does not match its checksum"));
            }
        }
    }

    private static String damage(Path folder, String cause) {
        return "the model pack at " + folder + " is damaged: " + cause + REMEDY;
    }

    private static String sha256(Path file) throws IOException {
        try (DigestInputStream in =
                new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
