package dev.ambit.server.signin;

import com.google.common.collect.Sets;
import com.google.common.primitives.Bytes;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jca.JCAContext;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.proc.ConfigurableJWTProcessor;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.Set;

/** Lets Nimbus check Ed25519 signatures with the JDK's own code. By itself it needs Google Tink for them. */
final class EdDsa {
    static final Set<JWSAlgorithm> ALGORITHMS = Set.of(JWSAlgorithm.EdDSA, JWSAlgorithm.Ed25519);

    private static final String NAME = "Ed25519";

    /** What X.509 puts before the 32 bytes of such a key, by RFC 8410. */
    private static final byte[] KEY_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

    private EdDsa() {}

    /** Has a processor accept the signatures of a provider's published keys, of all the usual kinds. */
    static void acceptAllKinds(ConfigurableJWTProcessor<SecurityContext> processor, JWKSource<SecurityContext> keys) {
        JWSKeySelector<SecurityContext> others =
                new JWSVerificationKeySelector<>(Sets.union(JWSAlgorithm.Family.RSA, JWSAlgorithm.Family.EC), keys);
        processor.setJWSKeySelector((header, context) -> ALGORITHMS.contains(header.getAlgorithm())
                ? keys.get(new JWKSelector(JWKMatcher.forJWSHeader(header)), context).stream()
                        .filter(key -> Curve.Ed25519.equals(key.toOctetKeyPair().getCurve()))
                        .map(key -> publicKey(key.toOctetKeyPair()))
                        .toList()
                : others.selectJWSKeys(header, context));
        processor.setJWSVerifierFactory(new DefaultJWSVerifierFactory() {
            @Override
            public JWSVerifier createJWSVerifier(JWSHeader header, Key key) throws JOSEException {
                return ALGORITHMS.contains(header.getAlgorithm())
                        ? new SignatureCheck((PublicKey) key)
                        : super.createJWSVerifier(header, key);
            }
        });
    }

    private static PublicKey publicKey(OctetKeyPair key) {
        try {
            return KeyFactory.getInstance(NAME)
                    .generatePublic(new X509EncodedKeySpec(Bytes.concat(KEY_PREFIX, key.getDecodedX())));
        } catch (GeneralSecurityException e) {
            throw new AmbitException(SqlState.CONNECTION_FAILURE, "the token issuer's keys cannot be read", e);
        }
    }

    private record SignatureCheck(PublicKey key) implements JWSVerifier {
        @Override
        public boolean verify(JWSHeader header, byte[] signed, Base64URL signature) throws JOSEException {
            try {
                Signature check = Signature.getInstance(NAME);
                check.initVerify(key);
                check.update(signed);
                return header.getCriticalParams() == null && check.verify(signature.decode());
            } catch (GeneralSecurityException e) {
                throw new JOSEException("the signature is malformed", e);
            }
        }

        @Override
        public Set<JWSAlgorithm> supportedJWSAlgorithms() {
            return ALGORITHMS;
        }

        @Override
        public JCAContext getJCAContext() {
            return new JCAContext();
        }
    }
}
