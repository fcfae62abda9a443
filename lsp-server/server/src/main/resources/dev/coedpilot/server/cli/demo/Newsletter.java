package shop;

import java.util.List;

public class Newsletter {
    public void publish(Config config, List<String> readers, String headline) {
        Mailer mailer = new Mailer(config.host());
        for (String reader : readers) {
            mailer.send(reader, headline);
        }
    }
}
