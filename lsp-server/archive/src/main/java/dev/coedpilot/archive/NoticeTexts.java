package dev.coedpilot.archive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes each licence text that the notices link to, from the copy of the SPDX list in SPDX's own library. */
public final class NoticeTexts {
    private static final Pattern LINK = Pattern.compile("\\(texts/(.+?)\\.txt\\)");

    private NoticeTexts() {}

    /** Takes the folder of the notices. */
    public static void main(String[] args) throws IOException {
        Path notices = Path.of(args[0]);
        Path texts = Files.createDirectories(notices.resolve("texts"));
        for (String page : List.of("README.md", "natives.md")) {
            Matcher link = LINK.matcher(Files.readString(notices.resolve(page)));
            while (link.find()) {
                Files.writeString(texts.resolve(link.group(1) + ".txt"), text(link.group(1)));
            }
        }
    }

    private static String text(String id) throws IOException {
        try (InputStream in = NoticeTexts.class.getResourceAsStream("/resources/stdlicenses/" + id + ".json")) {
            if (in == null) {
                throw new IOException(id + " is no SPDX identifier; add it to licenseMerges in the archive's pom.xml");
            }
            JsonNode licence = new ObjectMapper().readTree(in);
            return licence.required(licence.has("licenseText") ? "licenseText" : "licenseExceptionText")
                    .asText();
        }
    }
}
