package embedder;

import dev.ambit.Ambit;
import dev.ambit.Result;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Prints how many of the shop's staff the clerk sees through the API, the driver and the Calcite schema. */
class ThreeWaysIn {
    private static final String SQL = "SELECT count(*) FROM sys_user";

    public static void main(String[] arguments) throws SQLException {
        String model = arguments[0];
        try (Ambit ambit = Ambit.open(Path.of(model));
                Result result = ambit.query("clerk", SQL)) {
            result.next();
            System.out.println(String.join(
                    " ",
                    result.text(0),
                    count("jdbc:ambit:" + model),
                    count("jdbc:calcite:unquotedCasing=UNCHANGED;schemaFactory=dev.ambit.calcite.AmbitSchemaFactory;"
                            + "schema.user=clerk;schema.model=" + model)));
        }
    }

    private static String count(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, "clerk", "");
                ResultSet row = connection.createStatement().executeQuery(SQL)) {
            row.next();
            return row.getString(1);
        }
    }
}
