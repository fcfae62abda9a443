package dev.coedpilot.engine.workspace;

import dev.coedpilot.engine.text.Text;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps out the files that no one edits by hand and those that hold secrets. */
public final class SourceFilter {
    public static final int MAX_FILE_BYTES = 2 << 20;

    private static final int MINIFIED_MEAN_LINE_LENGTH = 300;
    private static final int HEADER_LINES = 5;

    private static final Set<String> FOREIGN_FOLDERS =
            Set.of(".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv", ".terraform");
    private static final Set<String> SECRET_FOLDERS =
            Set.of(".ssh", ".aws", ".gnupg", ".kube", ".secrets", ".password-store");

    /** Packages have such names too, so their code is read. */
    private static final Pattern IN_FOLDER_OF_SECRETS = Pattern.compile(
            "(^|/)((secrets?|credentials|creds)/|\\.docker/config\\.json|\\.config/(gcloud|gh)/)",
            Pattern.CASE_INSENSITIVE);

    private static final String COPY = "([._-](bak|backup|old|orig|save|copy|\\d+))*";
    private static final String DATA = "json[5c]?|ya?ml|toml|ini|properties|xml|txt|[ct]sv|cfg|conf|config|plist";
    private static final String STAGE = "local|dev|development|test|staging|prod|production";
    private static final Pattern SECRET = Pattern.compile(
            "\\.env([._-].*|rc)?|id_(rsa|dsa|ecdsa|ed25519).*|(.*\\.env(\\.(" + STAGE + "))?|\\.dev\\.vars"
                    + "|[._]netrc|\\.(npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|boto|my\\.cnf|vault-token)"
                    + "|.*\\.(pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|ovpn|(tfvars|tfstate)(\\.json)?)"
                    + "|.*(service[_-]?account|adminsdk).*\\.json"
                    + "|(.*[._-])?(credentials?|creds|secrets?|passwords|kubeconfig|access_?keys)"
                    + "(([._-].*)?\\.(" + DATA + ")|[._-](" + STAGE + "))?)" + COPY,
            Pattern.CASE_INSENSITIVE);
    private static final Pattern MACHINE_WRITTEN = Pattern.compile(
            ".*\\.(min\\.js|min\\.css|map|lock|pb\\.go|svg|log)|.*-lock\\.(json|yaml)|go\\.sum|#.*#|.*~",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern GENERATED_HEADER = Pattern.compile("DO NOT EDIT|@generated\\b");
    private static final Pattern PRIVATE_KEY = Pattern.compile("-----BEGIN [A-Z ]*PRIVATE KEY.*");

    private static final Pattern SERVICE_ACCOUNT = Pattern.compile("\"type\": ?\"service_account\"");

    private SourceFilter() {}

    static boolean admitsFolder(String name) {
        return !FOREIGN_FOLDERS.contains(name) && !SECRET_FOLDERS.contains(name.toLowerCase(Locale.ROOT));
    }

    static boolean isSecretByFolder(String path) {
        return !FileName.of(path).isCode() && IN_FOLDER_OF_SECRETS.matcher(path).find();
    }

    /** For a file that no scan has come to through its folders. */
    public static boolean admitsPath(String path) {
        return Stream.of(path.split("/", -1)).allMatch(SourceFilter::admitsFolder)
                && admitsName(FileName.of(path))
                && !isSecretByFolder(path);
    }

    public static boolean admitsName(FileName file) {
        // In a linked working tree or a submodule, .git is a file.
        return admitsFolder(file.name())
                && !SECRET.matcher(file.name()).matches()
                && !MACHINE_WRITTEN.matcher(file.name()).matches();
    }

    /** Code that may be parsed though it is generated: no secret, and nothing minified. */
    static boolean isReadableCode(FileName file) {
        return file.isCode()
                && !SECRET.matcher(file.name()).matches()
                && !file.name().endsWith(".min.js");
    }

    public static boolean admitsText(Text text) {
        return isReadable(text)
                && header(text).noneMatch(line -> GENERATED_HEADER.matcher(line).find());
    }

    static boolean isReadable(Text text) {
        long characters = text.lines().stream().mapToLong(String::length).sum();
        return characters <= Math.min(MAX_FILE_BYTES, (long) MINIFIED_MEAN_LINE_LENGTH * (text.size() + 1))
                && header(text).noneMatch(line -> PRIVATE_KEY.matcher(line).matches())
                && !isServiceAccountKey(text);
    }

    /** Such a file is named after its project. */
    private static boolean isServiceAccountKey(Text text) {
        return header(text).limit(1).anyMatch(line -> line.startsWith("{"))
                && header(text).anyMatch(line -> SERVICE_ACCOUNT.matcher(line).find());
    }

    private static Stream<String> header(Text text) {
        return text.lines().stream().limit(HEADER_LINES);
    }
}
