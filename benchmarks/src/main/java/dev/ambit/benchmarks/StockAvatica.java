package dev.ambit.benchmarks;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.avatica.jdbc.JdbcMeta;
import org.apache.calcite.avatica.remote.Driver;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.server.HttpServer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Avatica's own server, on loopback. It runs on the jars of {@code benchmarks/stock}. */
public final class StockAvatica {
    private StockAvatica() {}

    /** The arguments are the database's URL, the port and the encoding. */
    public static void main(String[] arguments) throws SQLException, InterruptedException {
        HttpServer server = new HttpServer.Builder<Server>()
                .withHandler(
                        new LocalService(new JdbcMeta(arguments[0])),
                        Driver.Serialization.valueOf(arguments[2].toUpperCase(Locale.ROOT)))
                .withPort(Integer.parseInt(arguments[1]))
                .withServerCustomizers(
                        List.of(jetty -> ((ServerConnector) jetty.getConnectors()[0]).setHost("127.0.0.1")),
                        Server.class)
                .build();
        server.start();
        server.join();
    }
}
