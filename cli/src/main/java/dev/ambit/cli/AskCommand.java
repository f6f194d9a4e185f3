package dev.ambit.cli;

import dev.ambit.agent.chat.Progress;
import dev.ambit.agent.chat.Turn;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "ask", description = "Have a language model answer a question as a user.", sortOptions = false)
final class AskCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    Asking asking = new Asking();

    @Parameters(paramLabel = "QUESTION", description = "In plain words.")
    String question = "";

    AskCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        return asking.withEngine("ask", (engine, document) -> {
            Turn turn = asking.chat(engine, document, "ask", question)
                    .answer(List.of(), new Steps(new PrintWriter(terminal.err(), true)));
            if (turn.error() != null) {
                throw turn.error().toException();
            }
            terminal.out()
                    .append(Printable.lines(
                            turn.rounds().get(turn.rounds().size() - 1).text().strip()))
                    .append('\n')
                    .flush();
            return 0;
        });
    }

    /** Shows each query and its rows, so that the answer can be checked against them. */
    private record Steps(PrintWriter out) implements Progress {
        @Override
        public void waiting(Duration pause) {
            out.println("The language model is asked again in " + Math.max(1, pause.toSeconds()) + " s.");
        }

        @Override
        public void calling(String tool, String arguments) {
            out.println("> " + Printable.line(tool + " " + arguments));
        }

        @Override
        public void called(Turn.Call call) {
            if (call.output().result() != null || call.output().error() != null) {
                out.println(Printable.lines(call.output().text()));
            }
        }
    }
}
