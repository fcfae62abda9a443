package dev.coedpilot.engine.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.MadeUp;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, {@code §} is a secret and {@code ¶} a line end. */
class SecretsTest {
    private final MadeUp madeUp = new MadeUp(1);

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '¤', textBlock = """
            a.py     ¦ DB_PASSWORD = "§"
            a.py     ¦ password: str = '§'
            a.py     ¦ connect(user="bob", passwd="§", port=1)
            a.py     ¦ config["SECRET_KEY"] = b"§"
            a.py     ¦ PASSWORD = (¶    "§"¶    "§"¶)
            a.py     ¦ client_secret = '''¶§¶§¶'''
            a.py     ¦ URL = "postgres://bob:§@db.invalid/shop"
            a.py     ¦ URL = "redis://:§@cache.invalid"
            a.js     ¦ const apiKey = process.env.API_KEY || '§';
            a.js     ¦ if (password === `§`) {
            a.js     ¦ fetch("/items?page=1&api_key=§&all")
            a.ts     ¦ private readonly accessToken: string = "§";
            a.go     ¦ password := []byte("§")
            a.go     ¦ var secret string = "§"
            a.go     ¦ sql.Open("mysql", "bob:§@tcp(db)/shop")
            a.rs     ¦ const API_KEY: &str = "§";
            a.php    ¦ 'password' => '§',
            a.c      ¦ #define WIFI_PASSWORD "§"
            a.c      ¦ char passwd[] = "§";
            A.java   ¦ String password =¶        "§";
            A.java   ¦ source.setPassword("§");
            A.java   ¦ return password.equals("§");
            A.java   ¦ open("jdbc:oracle:thin:bob/§@db");
            A.cs     ¦ var connection = "Server=db;User Id=bob;Password=§;Pooling=true";
            a.sql    ¦ CREATE USER bob IDENTIFIED BY '§';
            a.json   ¦ {"user": "bob", "password": "§"}
            a.json   ¦ "clientSecret":¶  "§",
            a.json   ¦ {"name": "DB_PASSWORD", "value": "§"}
            a.yaml   ¦ db:¶  password: § # of bob¶  port: 1
            a.yaml   ¦ token: §
            a.yaml   ¦ password:¶  §¶user: bob
            a.yaml   ¦ private_key: |¶  §¶¶  §¶user: bob
            a.yaml   ¦ - name: DB_PASSWORD¶  value: §
            a.yaml   ¦ - name: DB_PASSWORD¶  value: "§"
            a.yaml   ¦ environment:¶  - POSTGRES_PASSWORD=§
            a.yaml   ¦ db: {user: bob, password: §}
            a.yaml   ¦ kind: Secret¶stringData:¶  first: §¶  second: §¶type: Opaque
            a.toml   ¦ api-key = "§"
            a.ini    ¦ password = §
            a.conf   ¦ password §
            a.properties ¦ spring.datasource.password=§
            a.properties ¦ #db.password=§
            a.properties ¦ db.password=§\\¶  §¶db.user=bob
            a.properties ¦ db.password=${DB_PASSWORD:§}
            env.example  ¦ export SMTP_PASS=§
            Dockerfile   ¦ ENV DB_PASSWORD=§ DB_USER=bob
            Dockerfile   ¦ ENV DB_PASSWORD §
            a.sh     ¦ curl -u bob:§ localhost
            a.sh     ¦ mysql --password=§ shop
            a.xml    ¦ <password>§</password>
            a.xml    ¦ <password>¶  §¶</password>
            a.xml    ¦ <source user="bob" password="§"/>
            a.xml    ¦ <property name="password" value="§"/>
            a.xml    ¦ <property name="db.password">§</property>
            a.xml    ¦ <name>db.password</name>¶<value>§</value>
            secrets.py ¦ from os import path¶SHOP = "§"¶OTHERS = ['§', "§"]¶# it's no longer '§'
            """)
    void findsEvenAPlainWordByItsKey(String path, String form) {
        assertFinds(path, form, madeUp::word);
        assertFinds(path, form, madeUp::password);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '¤', textBlock = """
            a.py   ¦ os.environ.get("DB_PASSWORD", "§")
            a.py   ¦ token = "§"
            a.py   ¦ PASSWORD_STAGING = "§"
            a.py   ¦ API_KEYS = [¶  "§",¶  "§"]
            a.py   ¦ # password: §
            a.js   ¦ headers.set("Authorization", "Bearer §")
            a.js   ¦ const headers = {Authorization: "§"};
            A.java ¦ post("{\\"password\\": \\"§\\"}");
            a.yaml ¦ api_keys:¶- §¶- §
            a.yaml ¦ maps:¶  key: §
            a.md   ¦ The password is §.
            a.md   ¦ Set the API key to `§` here
            """)
    void whereTheKeySaysLessTheValueMustBeNoWord(String path, String form) {
        assertFinds(path, form, madeUp::password);
    }

    @Test
    void findsTokensAndRandomLiteralsWithoutAKey() {
        Stream.<Supplier<String>>of(
                        madeUp::token,
                        () -> "sk_" + "live_" + madeUp.word() + madeUp.word(),
                        () -> "gh" + "p_" + madeUp.letters(36),
                        () -> "AK" + "IA" + madeUp.capitals(16),
                        () -> "ey" + "J" + madeUp.letters(20) + "." + madeUp.letters(30) + "." + madeUp.letters(43),
                        () -> madeUp.base64(40),
                        () -> madeUp.letters(32),
                        () -> madeUp.hex(32))
                .forEach(secret -> assertFinds("a.py", "connect(\"§\", 1)", secret));
    }

    @Test
    void findsTheBodyOfAKeyHoweverItIsWrittenOrCut() {
        String begin = MadeUp.BEGIN_KEY;
        String end = MadeUp.END_KEY;
        String tail = madeUp.word();
        for (String form : List.of(
                begin + "¶§¶§¶" + tail + "¶" + end,
                "x = \"" + begin + "\\n§\\n§\\n" + tail + "\\n" + end + "\\n\"",
                "x = \"" + begin + "\\n\"¶ + \"§\\n\"¶ + \"" + tail + "\\n\"¶ + \"" + end + "\";",
                begin + "¶Proc-Type: 4,ENCRYPTED¶¶§¶" + tail,
                "§¶" + tail + "¶" + end,
                "§¶§¶" + tail + "==")) {
            assertThat(blanked("a.py", filled(form, () -> madeUp.base64(64))))
                    .isEqualTo(form.replace(tail + "==", "§").replace(tail, "§").replace("§", "***"));
        }
    }

    @Test
    void aValueIsKnownWhereverElseItStandsButNotInsideAWord() {
        String word = madeUp.word().substring(0, 5);
        assertThat(blanked("a.py", "password = '§'¶login('§', a§b)".replace("§", word)))
                .isEqualTo("password = '***'¶login('***', a" + word + "b)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '¤', textBlock = """
            a.py     ¦ password = read_password2(prompt)
            a.py     ¦ connect(password=other_value2)
            a.py     ¦ PASSWORD = os.environ["DB_PASSWORD"]
            a.py     ¦ PASSWORD = ""
            a.py     ¦ API_KEY = "<your key>"
            a.py     ¦ FIELDS = ["password", "username"]
            a.py     ¦ if not password:¶    raise Error("nothing given")
            a.py     ¦ token = "identifier"
            a.py     ¦ path = hf_hub_download_with_retries(npm_package_config_port2)
            a.py     ¦ URL = f"postgres://{user}:{password}@db/shop"
            a.js     ¦ type = hidden ? "password" : "text";
            a.js     ¦ const labels = {password: "Enter your password"};
            a.js     ¦ fetch(url, {credentials: "same-origin"});
            a.js     ¦ const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
            a.js     ¦ const id = "123e4567-e89b-12d3-a456-426614174000";
            A.java   ¦ String query = "password=" + encode(value) + "&all";
            A.java   ¦ String PASSWORD_FILE = "/run/db1";
            A.java   ¦ void testParseUtf8ToInt64WithBase64Url() {}
            A.java   ¦ pem.replace("-----BEGIN RSA PRIVATE KEY-----", "");¶return new PKCS8EncodedKeySpec(pem);
            a.json   ¦ "pbkdf2-password": "1.2.1",
            a.yaml   ¦ password: ${{ secrets.DB }}
            a.yaml   ¦ password:¶  type: text¶  minLength: 12
            a.yaml   ¦ uses: team/build@8f4b7f84864484a7bf31766abe9204da3cbe65b3
            a.yaml   ¦ sha256: "8f4b7f84864484a7bf31766abe9204da3cbe65b3"
            a.properties ¦ db.password=¶db.user=robert
            a.properties ¦ db.password=${DB_PASSWORD}
            secrets.py ¦ from os import path¶import "net/http"
            SecretManager.java ¦ log("Cannot open the vault");
            """)
    void leavesOrdinaryCodeAlone(String path, String text) {
        assertThat(blanked(path, text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a",
                "A",
                "-eyJ",
                "://a:",
                "password=",
                "password: ",
                "token=\"",
                "key=`\\",
                "password:\n ",
                "<key>",
                "token=a\\\n",
                "aB3",
                "-----BEGIN PRIVATE KEY-----",
                "import (\n",
                "token = [\"",
                "- token: |\n "
            })
    void longRepetitionsOverflowNoStackAndHideNoSecret(String piece) {
        for (String path : List.of("a.yaml", "secrets.py")) {
            String secret = madeUp.token();
            List<String> lines = (piece.repeat(20_000 / piece.length()) + "\n" + secret)
                    .lines()
                    .toList();
            assertThat(Secrets.in(path, lines).include(secret)).isTrue();
        }
    }

    @Test
    void aChangeAddsASecretOnlyIfItsLinesLackedIt() {
        String secret = madeUp.password();
        Text text = Text.of("password = '§'\nother = 1\napi_key = (\n    ''\n)\n".replace("§", secret));

        assertThat(adds(text, 0, "db_password = '" + secret + "'")).isFalse();
        assertThat(adds(text, 0, "password = read()")).isFalse();
        assertThat(adds(text, 1, "other = 'plain text'")).isFalse();
        assertThat(adds(text, 0, "password = '" + secret + "'; log('" + secret + "')"))
                .isTrue();
        assertThat(adds(text, 1, "other = '" + secret + "'")).isTrue();
        assertThat(adds(text, 1, "other = '" + madeUp.token() + "'")).isTrue();
        assertThat(adds(text, 3, "    '" + madeUp.word() + "'")).isTrue();
    }

    @Test
    void aPartOfARandomValueIsACopyAndAMereWordIsNot() {
        String token = madeUp.token();
        Secrets secrets = Secrets.in("a.yaml", List.of("a: " + token, "password: postgres"));

        assertThat(secrets.areCopied(List.of(), List.of(token.substring(0, 20))))
                .isTrue();
        assertThat(secrets.areCopied(List.of(), List.of("image: postgres"))).isFalse();
        assertThat(secrets.blankedIn("Delete `" + token.substring(0, 12) + "…`"))
                .isEqualTo("Delete `***…`");
    }

    @Test
    void masksComeBackOnlyWholeAndKnown() {
        String secret = madeUp.token();
        String line = "a = '" + secret + "' # COEDMASK1X " + secret;
        Masks masks = new Masks(Secrets.inProse(line));

        assertThat(masks.hide(line)).isEqualTo("a = 'COEDMASK1X' # COEDMASK2X COEDMASK1X");
        assertThat(masks.restore(masks.hide(line))).contains(line);
        assertThat(Stream.of("COEDMASK3X", "COEDMASK1", "coedmask1x", "COED_MASK_1X")
                        .map(masks::restore))
                .containsOnly(Optional.empty());
    }

    private static boolean adds(Text text, int line, String replacement) {
        return Secrets.areAdded("a.py", text, new Replacement(new LineRange(line, line + 1), List.of(replacement)));
    }

    private static void assertFinds(String path, String form, Supplier<String> secret) {
        assertThat(blanked(path, filled(form, secret))).isEqualTo(form.replace("§", "***"));
    }

    private static String filled(String form, Supplier<String> secret) {
        return Pattern.compile("§").matcher(form).replaceAll(unused -> secret.get());
    }

    private static String blanked(String path, String text) {
        String content = text.replace('¶', '\n');
        return Secrets.in(path, content.lines().toList()).blankedIn(content).replace('\n', '¶');
    }
}
