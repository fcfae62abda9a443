package shop;

/** Where the shop's mail server is. */
public record Config(String host, int port) {}
