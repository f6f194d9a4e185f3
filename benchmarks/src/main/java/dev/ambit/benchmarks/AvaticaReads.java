package dev.ambit.benchmarks;

import dev.ambit.avatica.AvaticaGateway;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The gateway beside Avatica's own server over PostgreSQL, where the same rows are filtered by hand. */
final class AvaticaReads {
    static final String SMALL = "SELECT id, status, amount, order_date FROM orders WHERE id < 40 ORDER BY id";

    private static final String MANY =
            "SELECT id, order_id, product_id, quantity, unit_price FROM order_items LIMIT 200000";
    private static final String PEER = "Stock Avatica server";

    private AvaticaReads() {}

    static List<Figure> measure(Arena arena) throws Exception {
        List<Figure> figures = new ArrayList<>();
        for (String encoding : List.of("json", "protobuf")) {
            try (ServerProcess ambit = ServerProcess.ambit(arena);
                    ServerProcess stock = ServerProcess.stockAvatica(arena, encoding);
                    Connection governed = connect(ambit, "manager", encoding);
                    Connection plain = DriverManager.getConnection(
                            "jdbc:avatica:remote:url=" + stock.url() + ";serialization=" + encoding)) {
                figures.add(new Figure(
                        "A small query over Avatica, " + encoding,
                        PEER,
                        Race.ratio(encoding, 6000, 2000, Race.query(governed, SMALL), Race.query(plain, SMALL)),
                        1.2));
                figures.add(new Figure(
                        "200,000 rows over Avatica, " + encoding,
                        PEER,
                        Race.ratio(encoding, 2, 5, Race.query(governed, MANY), Race.query(plain, MANY)),
                        0.8));
            }
        }
        return figures;
    }

    static Connection connect(ServerProcess server, String user, String encoding) throws SQLException {
        return DriverManager.getConnection(AvaticaGateway.jdbcUrl(server.url()).replace("protobuf", encoding)
                + ";avatica_user=" + user + ";avatica_password=" + Arena.PASSWORD);
    }
}
