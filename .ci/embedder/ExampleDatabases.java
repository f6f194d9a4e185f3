package embedder;

import dev.ambit.demo.Shop;
import java.nio.file.Files;
import java.nio.file.Path;

/** Serves the shop, and a database made by the given script, until it is stopped. Prints that one's URL and the shop's model. */
class ExampleDatabases {
    public static void main(String[] arguments) throws Exception {
        Shop shop = Shop.start();
        shop.postgres().execute("postgres", "CREATE DATABASE example");
        shop.postgres().execute("example", Files.readString(Path.of(arguments[0])));
        System.out.println(shop.postgres().url("example") + " " + shop.model());
        Thread.currentThread().join();
    }
}
