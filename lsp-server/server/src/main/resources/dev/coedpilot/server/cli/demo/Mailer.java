package shop;

/** Sends the shop's mail through one SMTP host. */
public class Mailer {
    private final Connection connection;

    public Mailer(String host) {
        this.connection = Connection.to(host);
    }

    public void send(String recipient, String subject) {
        connection.deliver(recipient, subject);
    }
}
