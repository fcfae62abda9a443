package dev.coedpilot.bench.finish;

import dev.coedpilot.engine.text.Text;
import java.util.Map;

/** A small Java project with a namesake, an overload and an old error. */
public final class Shop {
    static final String CART = "shop/Cart.java";
    static final String TILL = "shop/Till.java";

    public static final Map<String, Text> FILES = Map.of(CART, Text.of("""
                    package shop;

                    public class Cart {
                        int total(int tax) {
                            return tax;
                        }

                        int total(String coupon) {
                            return 0;
                        }
                    }
                    """), TILL, Text.of("""
                    package shop;

                    class Till {
                        Missing library;

                        int ring(Cart cart) {
                            // The total is due now.
                            int net = cart.total(0);
                            int gross = cart.total(
                                    19);
                            return net + gross + cart.total("none");
                        }
                    }
                    """));

    private Shop() {}
}
