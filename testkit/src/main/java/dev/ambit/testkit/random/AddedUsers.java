package dev.ambit.testkit.random;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.testkit.database.GovernedDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The users that the tests add to a schema's model, each made from its one caller. */
final class AddedUsers {
    /** A user may look for only so many values an hour with {@code MATCHES}, so others with the same access take over in turn. */
    private static final int VALUES_EACH = 100;

    private static final int STAND_INS = 300;

    private final ObjectNode model;
    private final List<String> withOneRole = new ArrayList<>();
    private int standIn;
    private int valuesSpent;

    AddedUsers(RandomSchema schema) {
        this.model = GovernedDatabase.parseModel(schema.model());
        ObjectNode users = model.withObjectProperty("users");
        ObjectNode caller = users.withObjectProperty(RandomSchema.USER);
        IntStream.range(0, STAND_INS).forEach(number -> users.set(standIn(number), caller));
        if (model.path("combineRoles").asText().equals("union")) {
            for (Map.Entry<String, JsonNode> role :
                    caller.withObjectProperty("roles").properties()) {
                ObjectNode single = caller.deepCopy();
                single.putObject("roles").set(role.getKey(), role.getValue());
                String name = RandomSchema.USER + " as " + role.getKey();
                users.set(name, single);
                withOneRole.add(name);
            }
        }
    }

    /** The schema's model, with these users. */
    ObjectNode model() {
        return model.deepCopy();
    }

    /** For each of the caller's roles, a user who has only that one. None unless the model unites roles. */
    List<String> withOneRole() {
        return withOneRole;
    }

    /** The user to ask this as, in place of the one that is meant. */
    String toAsk(String user, RandomQuery query) {
        int values = query.lookups();
        if (values == 0) {
            return user;
        } else if (valuesSpent + values > VALUES_EACH) {
            standIn++;
            valuesSpent = 0;
        }
        checkState(standIn < STAND_INS, "too many values were looked for on one schema");
        valuesSpent += values;
        return standIn(standIn);
    }

    private static String standIn(int number) {
        return RandomSchema.USER + " " + number;
    }
}
