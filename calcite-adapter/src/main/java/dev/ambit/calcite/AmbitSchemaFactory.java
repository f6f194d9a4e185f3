package dev.ambit.calcite;

import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.model.ModelHandler;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/**
 * A schema of the tables that one caller may see. Its operands are {@code model}, the path of Ambit's model (beside
 * Calcite's, if relative), and {@code user}, whom the host has already authenticated.
 */
public final class AmbitSchemaFactory implements SchemaFactory {
    public AmbitSchemaFactory() {}

    @Override
    public Schema create(SchemaPlus parent, String name, Map<String, Object> operands) {
        Path model = Path.of(operand(name, operands, "model"));
        if (operands.get(ModelHandler.ExtraOperand.BASE_DIRECTORY.camelName) instanceof File base) {
            model = base.toPath().resolve(model);
        }
        Origin origin = new Origin(operand(name, operands, "user"), "calcite");
        // Calcite never closes a schema, so the share ends when the schema and its tables are collected.
        SharedEngine shared = SharedEngine.open(model);
        try {
            shared.engine().queries().admit(origin);
        } catch (AmbitException e) {
            shared.close();
            throw e;
        }
        return new AbstractSchema() {
            @Override
            protected Map<String, Table> getTableMap() {
                return shared.engine().visibleTo(origin.user()).tables().stream()
                        .collect(Collectors.toMap(
                                table -> table.schema()
                                                .equals(shared.engine()
                                                        .model()
                                                        .policy()
                                                        .schema())
                                        ? table.name()
                                        : table.schema() + "." + table.name(),
                                table -> new GovernedTable(shared, origin, table)));
            }
        };
    }

    private static String operand(String schema, Map<String, Object> operands, String key) {
        if (operands.get(key) instanceof String text) {
            return text;
        }
        throw new AmbitException(SqlState.BAD_MODEL, "the schema \"" + schema + "\" needs the operand \"" + key + "\"");
    }
}
