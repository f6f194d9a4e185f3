package dev.ambit.pgwire.session;

import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.grammar.PostgresGrammar;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;

/** Cuts a client's text into statements, with the lexer that the pipeline uses. */
public final class Script {

    /** Where in a client's text a statement starts. */
    public record Place(String text, int start) {
        public static final Place NOWHERE = new Place("", 0);

        /** The protocol counts characters from 1, through the whole text. 0 is no place. */
        public int offsetOf(Position position) {
            if (equals(NOWHERE)) {
                return 0;
            }
            int lineStart = start;
            for (int line = 1; line < position.line(); line++) {
                lineStart = text.indexOf('\n', lineStart) + 1;
            }
            return text.codePointCount(0, lineStart) + position.column();
        }
    }

    private static final int MOST_STATEMENTS = 1000;

    private Script() {}

    /** At least one, which may be empty. */
    public static List<Command> split(String text, int mostCharacters) {
        if (text.length() > mostCharacters) {
            throw new AmbitException(SqlState.SIZE_LIMIT, "the query is longer than " + mostCharacters + " characters");
        }
        List<Command> statements = new ArrayList<>();
        List<Token> tokens = PostgresGrammar.INSTANCE.tokens(text, false);
        int first = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.isSymbol(";") || token.type() == Token.Type.END) {
                if (i > first) {
                    int start = first == 0 ? 0 : tokens.get(first - 1).end();
                    statements.add(new CommandParser(new Words(text, start, tokens.subList(first, i + 1))).parse());
                }
                first = i + 1;
            }
        }
        if (statements.size() > MOST_STATEMENTS) {
            throw new AmbitException(
                    SqlState.SIZE_LIMIT, "a message can hold at most " + MOST_STATEMENTS + " statements");
        }
        return statements.isEmpty() ? List.of(new Command.Empty()) : statements;
    }
}
