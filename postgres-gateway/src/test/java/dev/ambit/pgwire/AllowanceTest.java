package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.SmallHeap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AllowanceTest {
    private static final long MIB = 1 << 20;

    @Test
    void aFullAllowanceLeavesEachConnectionALittleOfItsOwn() {
        Allowance allowance = new Allowance(4 * MIB);
        List.of("a", "b", "c", "d").forEach(user -> allowance.resize(user, 0, MIB));

        assertRefused("54000", "your connections", () -> allowance.resize("a", 0, MIB));
        assertRefused("54000", "the server's connections", () -> allowance.resize("e", 0, MIB));
        allowance.resize("e", 0, 10_000);

        allowance.resize("a", MIB, 0);
        allowance.resize("e", 10_000, MIB);
    }

    @Test
    void manyConnectionsCannotFillASmallHeap() throws Exception {
        assertThat(SmallHeap.run(Hoarder.class, new Office().model().write()))
                .containsExactly("E:54000 Z:I", "E:54000 Z:E", "1 2 D:2 D:3 C:SELECT 2 Z:I", "1 Z:I");
    }

    /** Each of one user's connections stays within its own limits, and together they would take twice the heap. */
    static final class Hoarder {
        private static final Short NONE = 0;
        private static final String LONG_SQL = "SELECT 1 -- " + "x".repeat(90_000);

        private Hoarder() {}

        public static void main(String[] arguments) throws Exception {
            try (GatewayFixture gateway = GatewayFixture.start(ModelDraft.of(Path.of(arguments[0])))) {
                List<RawClient> clients = new ArrayList<>();
                String statements = "";
                String portals = "";
                for (int i = 0; i < 16; i++) {
                    RawClient client = RawClient.signedIn(gateway, "root");
                    clients.add(client);
                    statements = hoardStatements(client);
                    client = RawClient.signedIn(gateway, "clerk");
                    clients.add(client);
                    portals = hoardPortals(client);
                }
                System.out.println(statements);
                System.out.println(portals);
                try (RawClient other = RawClient.signedIn(gateway, "head")) {
                    other.send('P', "", Office.NOTES, NONE).send('B', "", "", NONE, NONE, NONE);
                    System.out.println(other.send('E', "", 0).send('S').untilReady());
                }
                for (RawClient client : clients) {
                    client.close();
                }
                try (RawClient again = RawClient.signedIn(gateway, "root")) {
                    eventually(() -> assertThat(prepare(again, "")).isEqualTo("1 Z:I"));
                    System.out.println(prepare(again, ""));
                }
            }
        }

        private static String hoardStatements(RawClient client) throws IOException {
            String reply = "";
            for (int i = 0; i < 150 && !reply.contains("E:"); i++) {
                reply = prepare(client, "s" + i);
            }
            return reply;
        }

        /** Each portal keeps alive a statement that the next has replaced. */
        private static String hoardPortals(RawClient client) throws IOException {
            String reply = client.send('Q', "BEGIN").untilReady();
            for (int i = 0; i < 150 && !reply.contains("E:"); i++) {
                client.send('P', "", LONG_SQL, NONE).send('B', "p" + i, "", NONE, NONE, NONE);
                reply = client.send('S').untilReady();
            }
            return reply;
        }

        private static String prepare(RawClient client, String name) throws IOException {
            return client.send('P', name, LONG_SQL, NONE).send('S').untilReady();
        }
    }
}
