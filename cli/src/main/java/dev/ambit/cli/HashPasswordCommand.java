package dev.ambit.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.server.signin.Passwords;
import java.io.Console;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "hash-password",
        description = "Print the bcrypt hash of a password, which is typed or read from standard input.")
final class HashPasswordCommand implements Callable<Integer> {
    private static final int MOST_BYTES = 1024;

    private final Terminal terminal;

    HashPasswordCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        terminal.out().append(Passwords.hash(password())).append('\n').flush();
        return 0;
    }

    /** Never an argument, which other users of the machine and the shell's history would see. */
    @SuppressWarnings("SystemConsoleNull") // Where there always is one, it reads a pipe too.
    private String password() throws IOException {
        Console console = System.console();
        if (console != null) {
            return new String(requireNonNullElse(console.readPassword("Password: "), new char[0]));
        }
        return Texts.read(terminal.in(), "the password", MOST_BYTES)
                .lines()
                .findFirst()
                .orElse("");
    }
}
