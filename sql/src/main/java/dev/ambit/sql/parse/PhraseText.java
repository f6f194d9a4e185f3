package dev.ambit.sql.parse;

import dev.ambit.error.Position;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Builds an {@link Expr.Phrase} from text and operands, in the order in which they are written. */
public final class PhraseText {
    private final String name;
    private final Position position;
    private final List<String> pieces = new ArrayList<>();
    private final List<Expr> operands = new ArrayList<>();
    private final List<String> columns = new ArrayList<>();
    private final StringBuilder piece = new StringBuilder();

    public PhraseText(String name, Position position) {
        this.name = name;
        this.position = position;
    }

    /** The text must be the grammar's own, or quoted. */
    public PhraseText text(String text) {
        piece.append(text);
        return this;
    }

    public PhraseText operand(Expr operand) {
        pieces.add(piece.toString());
        piece.setLength(0);
        operands.add(operand);
        return this;
    }

    /** Adds a column of a table, under the name that the writer will know it by. */
    public PhraseText column(String label) {
        text("c" + columns.size());
        columns.add(label);
        return this;
    }

    /** Notes the next columns of a table, whose text names them itself. */
    public PhraseText columns(List<String> labels) {
        columns.addAll(labels);
        return this;
    }

    public PhraseText type(TypeName type) {
        return operand(new Expr.TypeSlot(type, type.position()));
    }

    public Expr.Phrase build() {
        pieces.add(piece.toString());
        return new Expr.Phrase(name, pieces, operands, columns, position);
    }
}
