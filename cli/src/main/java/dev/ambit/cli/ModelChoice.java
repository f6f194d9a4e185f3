package dev.ambit.cli;

import dev.ambit.demo.Shop;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A model's file, or the demo's. */
final class ModelChoice {
    /** Closing it stops the demo's database, if one was started. */
    record Chosen(Path file, @Nullable Shop shop) implements AutoCloseable {
        @Override
        public void close() {
            if (shop != null) {
                shop.close();
            }
        }
    }

    @Option(names = "--model", paramLabel = "FILE", description = "The model.")
    @Nullable
    Path file;

    @Option(names = "--demo", description = "The demo's shop, on a PostgreSQL that is started for this command.")
    boolean demo;

    Chosen choose() {
        if (file != null) {
            return new Chosen(file, null);
        }
        Shop shop = Shop.start();
        return new Chosen(shop.model(), shop);
    }
}
