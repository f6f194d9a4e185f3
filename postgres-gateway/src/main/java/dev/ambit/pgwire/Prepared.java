package dev.ambit.pgwire;

import com.google.common.base.Utf8;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.pgwire.binary.BinaryFormat;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.pgwire.protocol.Message;
import dev.ambit.pgwire.protocol.Replies;
import dev.ambit.pgwire.protocol.Wire;
import dev.ambit.pgwire.session.Command;
import dev.ambit.pgwire.session.Script;
import dev.ambit.postgres.system.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A parsed statement. It keeps no plan, so a changed policy binds its next run. */
final class Prepared {
    private static final int UNSPECIFIED = 0;
    private static final int BYTES_PER_PARAMETER = 40;

    private final Command command;
    private final List<Integer> declared;
    private final int used;
    private final IntConsumer makeRoom;
    private ClientQueries.@Nullable Shape shape;
    private @Nullable List<FieldDescription> shown;

    /** One that is not kept. */
    Prepared(Command command) {
        this(command, List.of(), 0, columns -> {});
    }

    /**
     * @param declared the oids of the types that the client gave
     * @param used the highest parameter in the SQL
     * @param makeRoom is told how many columns it is about to keep, and may refuse
     */
    Prepared(Command command, List<Integer> declared, int used, IntConsumer makeRoom) {
        this.makeRoom = makeRoom;
        this.command = command;
        this.declared = declared;
        this.used = used;
    }

    /** About what it takes of the heap, without its columns. It holds the client's text, and its own part of that. */
    long bytes() {
        long text =
                place().equals(Script.Place.NOWHERE) ? command.toString().length() : Utf8.encodedLength(place().text());
        return 2 * text + (long) BYTES_PER_PARAMETER * count();
    }

    Command command() {
        return command;
    }

    /** Where the client's text has its query, which is what an error's position counts in. */
    Script.Place place() {
        Command.Select query = command instanceof Command.Prepare prepare ? prepare.body() : command.query();
        return query == null ? Script.Place.NOWHERE : query.place();
    }

    /** The source is asked once. */
    ClientQueries.Shape shape(ClientQueries queries) {
        if (shape == null) {
            List<Value> nulls = new ArrayList<>();
            IntStream.range(0, used).forEach(i -> nulls.add(argument(i, null)));
            Command.Select query = command.query();
            ClientQueries.Shape found = query != null && (used > 0 || command instanceof Command.Select)
                    ? queries.describe(query, nulls)
                    : new ClientQueries.Shape(List.of(), List.of());
            makeRoom.accept(found.columns().size());
            shape = new ClientQueries.Shape(
                    IntStream.range(0, count())
                            .mapToObj(i -> declared(i) == UNSPECIFIED && i < used
                                    ? found.parameters().get(i)
                                    : declared(i))
                            .toList(),
                    found.columns());
        }
        return shape;
    }

    /** Notes that the client has been told of these columns. It may read every later result by them. */
    List<FieldDescription> show(List<FieldDescription> columns) {
        makeRoom.accept(columns.size());
        shown = columns;
        return columns;
    }

    void requireAsShown(List<FieldDescription> columns) {
        List<FieldDescription> told = shown;
        if (told != null
                && (told.size() != columns.size()
                        || !IntStream.range(0, told.size())
                                .allMatch(i -> told.get(i).isReadLike(columns.get(i))))) {
            throw new AmbitException(SqlState.UNSUPPORTED, Replies.STALE_PLAN);
        }
    }

    List<Value> arguments(Message.Bind bind, ClientQueries queries) {
        if (bind.values().size() != count()) {
            throw new AmbitException(
                    SqlState.PROTOCOL_VIOLATION,
                    "bind message supplies " + bind.values().size() + " parameters, but the statement requires "
                            + count());
        }
        IntPredicate isBinary = Message.formats(bind.formats(), count());
        List<Value> arguments = new ArrayList<>(used);
        for (int i = 0; i < used; i++) {
            byte[] value = bind.values().get(i);
            arguments.add(argument(
                    i, value == null ? null : isBinary.test(i) ? decoded(i, value, queries) : Wire.text(value)));
        }
        return arguments;
    }

    /** For {@code EXECUTE}. */
    List<Value> arguments(List<@Nullable String> texts) {
        return IntStream.range(0, used).mapToObj(i -> argument(i, texts.get(i))).toList();
    }

    private String decoded(int index, byte[] value, ClientQueries queries) {
        int oid = declared(index) == UNSPECIFIED ? shape(queries).parameters().get(index) : declared(index);
        Type type = queries.types()
                .withOid(oid)
                .orElseThrow(() -> new AmbitException(SqlState.UNKNOWN_OBJECT, "there is no type with the oid " + oid));
        return BinaryFormat.of(type).toText(value);
    }

    private Value argument(int index, @Nullable String text) {
        return new Value(declared(index), text);
    }

    private int declared(int index) {
        return index < declared.size() ? declared.get(index) : UNSPECIFIED;
    }

    private int count() {
        return Math.max(used, declared.size());
    }
}
