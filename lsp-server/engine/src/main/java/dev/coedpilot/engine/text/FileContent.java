package dev.coedpilot.engine.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A text file as it is stored. */
public record FileContent(Encoding encoding, RawText raw) {
    /** Empty for a binary file. */
    public static Optional<FileContent> decode(byte[] bytes) {
        return Stream.of(Encoding.values())
                .flatMap(encoding ->
                        encoding.decode(bytes).map(content -> new FileContent(encoding, new RawText(content))).stream())
                .findFirst()
                .filter(file -> file.raw.content().indexOf('\0') < 0);
    }

    public Text text() {
        return raw.text();
    }

    /** Whether the file's encoding has every character of the lines. */
    public boolean canHold(List<String> lines) {
        return lines.stream().allMatch(encoding::canEncode);
    }

    public FileContent replace(List<Replacement> replacements) {
        if (!replacements.stream().map(Replacement::lines).allMatch(this::canHold)) {
            throw new IllegalArgumentException("the new text has a character that " + encoding + " lacks");
        }
        return new FileContent(encoding, raw.replace(replacements));
    }

    public byte[] bytes() {
        return encoding.encode(raw.content());
    }
}
