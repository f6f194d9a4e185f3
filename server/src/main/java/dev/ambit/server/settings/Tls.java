package dev.ambit.server.settings;

import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.Node;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** The server's key and certificates. */
public record Tls(SSLContext context) {
    static Tls read(Node tls, ModelDocument document) {
        Node file = tls.withKeys("keyStore", "password").required("keyStore");
        char[] password = tls.required("password").anyText().toCharArray();
        try {
            KeyStore store = KeyStore.getInstance(document.beside(file).toFile(), password);
            if (!hasKey(store)) {
                throw file.error("holds no private key");
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return new Tls(context);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw file.error("cannot be read: " + e.getMessage())
                    .withHint(
                            "Make it from PEM files with: openssl pkcs12 -export -in chain.pem -inkey key.pem -out ambit.p12");
        }
    }

    private static boolean hasKey(KeyStore store) throws GeneralSecurityException {
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
                return true;
            }
        }
        return false;
    }
}
