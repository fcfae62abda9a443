package shop;

public class Checkout {
    private final Mailer mailer;

    public Checkout(Config config) {
        this.mailer = new Mailer(config.host());
    }

    public void confirm(String customer, int orderNumber) {
        mailer.send(customer, "Order " + orderNumber + " is on its way");
    }
}
