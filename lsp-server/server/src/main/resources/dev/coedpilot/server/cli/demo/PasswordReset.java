package shop;

public class PasswordReset {
    public static void start(String host, int port, String account) {
        Mailer mailer = new Mailer(host);
        mailer.send(account, "Choose a new password");
    }
}
