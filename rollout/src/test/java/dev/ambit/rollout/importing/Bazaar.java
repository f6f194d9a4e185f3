package dev.ambit.rollout.importing;

import dev.ambit.Ambit;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An office with sales, of which the clerk owns the last. Their cost is hidden, and the buyers' phones are masked. */
final class Bazaar {
    private final Office office = new Office();
    private final Path folder;

    Bazaar(Path folder) {
        this.folder = folder;
        office.execute("""
                CREATE TABLE buyer (id int, phone text);
                CREATE TABLE sale (
                  id int PRIMARY KEY, buyer_id int, owner int, state text, amount int, cost int, sold_at timestamp);
                INSERT INTO buyer VALUES (1, '555-1'), (2, '555-2');
                INSERT INTO sale VALUES (1, 1, 1, 'paid', 10, 1, '2026-01-05 09:00'), (2, 2, 1, 'open', 20, 2, '2026-01-05 10:00'),
                  (3, 1, 1, 'open', 30, 3, '2026-02-07 09:00'), (4, 2, 4, 'open', 40, 4, '2026-02-07 10:00');
                """);
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Bazaar.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    static List<String> omissions(Import.Outcome outcome) {
        return outcome.omissions().stream()
                .map(each -> each.what() + ": " + each.why())
                .toList();
    }

    Import.Outcome importing(String text) throws IOException {
        return Import.run(
                ModelDocument.read(model().writeTo(folder.resolve("model.json")), Map.of("HOME", "/secret")),
                Files.writeString(folder.resolve("input"), text));
    }

    Ambit openWith(Import.Outcome outcome) throws IOException {
        Files.writeString(folder.resolve("imported.json"), outcome.json());
        return Ambit.open(model().with("include", "['imported.json']").writeTo(folder.resolve("whole.json")));
    }

    private ModelDraft model() {
        return office.model()
                .with("tables.sale", "{rows: {userColumn: 'owner'}, except: ['cost']}")
                .with("tables.buyer", "{rows: 'all', columns: {phone: {mask: 'full'}}}")
                .with("metrics.revenue", "{table: 'sale', expression: 'sum(amount) - 1'}");
    }
}
