package dev.ambit.cli;

import dev.ambit.Ambit;
import dev.ambit.Result;
import dev.ambit.demo.Shop;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Start a PostgreSQL with a small shop's data, and show the policy at work.")
final class DemoCommand implements Callable<Integer> {
    private static final String TOTALS = "SELECT count(*) AS orders, sum(amount) AS revenue FROM orders";
    private static final String CONTACTS =
            "SELECT name, email, phone FROM customers WHERE owner_id = 4 ORDER BY id LIMIT 3";

    private final Terminal terminal;

    @Option(names = "--no-serve", description = "Exit after the tour. There is no server yet, so it always does.")
    boolean noServe;

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        say("Starting PostgreSQL with the shop's data...");
        try (Shop shop = Shop.start();
                Ambit ambit = Question.open(shop.model())) {
            say("\n1. One query, four callers\n\n" + TOTALS);
            for (String user : List.of("admin", "manager", "analyst", "clerk")) {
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
        return 0;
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
