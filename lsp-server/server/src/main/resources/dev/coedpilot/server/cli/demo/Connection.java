package shop;

/** Stands in for a real mail server. */
public record Connection(String host, int port) {
    private static final int SMTP_PORT = 25;

    public static Connection to(String host) {
        return new Connection(host, SMTP_PORT);
    }

    public void deliver(String recipient, String subject) {
        System.out.println(host + ":" + port + " -> " + recipient + ": " + subject);
    }
}
