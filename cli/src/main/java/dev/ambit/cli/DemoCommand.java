package dev.ambit.cli;

import dev.ambit.Ambit;
import dev.ambit.Result;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.demo.Shop;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.Server;
import dev.ambit.server.signin.Passwords;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Start a PostgreSQL with a small shop's data, show the policy at work, and serve it.")
final class DemoCommand implements Callable<Integer> {
    private static final String TOTALS = "SELECT count(*) AS orders, sum(amount) AS revenue FROM orders";
    private static final String CONTACTS =
            "SELECT name, email, phone FROM customers WHERE owner_id = 4 ORDER BY id LIMIT 3";

    private static final List<String> ACCOUNTS = List.of("admin", "manager", "analyst", "clerk");
    private static final String PASSWORD = "demo";

    private final Terminal terminal;

    @Mixin
    Serving serving = new Serving();

    @Option(names = "--no-serve", description = "Exit after the tour.")
    boolean noServe;

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Serving.turnOnLogs();
        say("Starting PostgreSQL with the shop's data...");
        try (Shop shop = Shop.start()) {
            tour(shop);
            if (!noServe) {
                serve(shop);
            }
        }
        return 0;
    }

    private void tour(Shop shop) throws IOException {
        try (Ambit ambit = QueryOptions.open(shop.model())) {
            say("\n1. One query, four callers\n\n" + TOTALS);
            for (String user : ACCOUNTS) {
                show(ambit, user, TOTALS);
            }
            say("\n2. Masked columns\n\n" + CONTACTS);
            show(ambit, "admin", CONTACTS);
            show(ambit, "clerk", CONTACTS);
            say("\n3. Refusals: a table outside the model does not exist, and nothing writes");
            show(ambit, "admin", "SELECT card_number FROM payments");
            show(ambit, "admin", "DELETE FROM orders");
            say("\nTry your own: ./ambit query --demo --as manager \"SELECT status, count(*) FROM orders GROUP BY 1\"");
        }
    }

    private void serve(Shop shop) throws IOException, InterruptedException {
        Server server = serving.start(
                shop.modelWithPassword(Passwords.hash(PASSWORD)),
                InetAddress.getLoopbackAddress(),
                false,
                WebEntrance.forDemo(ACCOUNTS, PASSWORD));
        say("\nThe demo is serving until Ctrl-C. Sign in as admin, manager, analyst or clerk, with the password "
                + PASSWORD + ".\n" + serving.addresses(server, PASSWORD));
        server.awaitStop();
    }

    private void show(Ambit ambit, String user, String sql) throws IOException {
        say("\nAs " + user + ":");
        try (Result result = ambit.preview(user, sql)) {
            Format.TABLE.write(result, terminal.out());
            QueryCommand.writeNotices(result.notices(), terminal.out());
        } catch (AmbitException e) {
            if (!e.sqlState().equals(SqlState.UNKNOWN_TABLE) && !e.sqlState().equals(SqlState.READ_ONLY)) {
                throw e;
            }
            terminal.out().write(ErrorReport.of(e, sql));
        }
    }

    private void say(String text) throws IOException {
        terminal.out().append(text).append('\n').flush();
    }
}
