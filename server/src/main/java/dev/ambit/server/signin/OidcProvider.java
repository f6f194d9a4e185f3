package dev.ambit.server.signin;

import com.google.common.base.Suppliers;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCScopeValue;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenClaimsVerifier;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.settings.OidcSettings;
import dev.ambit.server.settings.TokenSettings;
import io.github.bucket4j.Bucket;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ambit's side of OpenID Connect's code flow, with PKCE. It only fetches tokens: {@link Authenticator} judges them like any other. Thread-safe. */
public final class OidcProvider {
    private static final int TIMEOUT_MILLIS = 5000;

    /** The secrets of one sign-in, which the browser holds while it is at the provider. */
    public record Attempt(String state, String nonce, String verifier) {
        public static Attempt fresh() {
            return new Attempt(new State().getValue(), new Nonce().getValue(), new CodeVerifier().getValue());
        }
    }

    /** {@code refreshToken} is null if the provider gave none. */
    public record Grant(Credentials.Token token, @Nullable String refreshToken) {
        @Override
        public String toString() {
            return "a grant";
        }
    }

    private final OidcSettings settings;
    private final SignInMemory memory;
    private final ClientID client;
    private final Supplier<OIDCProviderMetadata> metadata =
            Suppliers.memoizeWithExpiration(this::discover, Duration.ofHours(1));

    OidcProvider(OidcSettings settings, SignInMemory memory) {
        this.settings = settings;
        this.memory = memory;
        this.client = new ClientID(settings.clientId());
    }

    /** Where the browser signs in. The provider then sends it to {@code callback} with a code. */
    public URI signInUrl(Attempt attempt, URI callback) {
        Scope scope = Scope.parse(settings.scopes());
        scope.add(OIDCScopeValue.OPENID);
        return new AuthenticationRequest.Builder(ResponseType.CODE, scope, client, callback)
                .endpointURI(metadata.get().getAuthorizationEndpointURI())
                .state(new State(attempt.state()))
                .nonce(new Nonce(attempt.nonce()))
                .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    public Grant redeem(String code, Attempt attempt, URI callback, String address) {
        // Anybody can send codes, and must not be able to flood the provider through Ambit.
        Bucket allowance = memory.wrongTokens.bucket(address, Passwords.MANY_PER_MINUTE);
        if (!allowance.tryConsume(1)) {
            throw Passwords.throttled();
        }
        OIDCTokens tokens = ask(new AuthorizationCodeGrant(
                new AuthorizationCode(code), callback, new CodeVerifier(attempt.verifier())));
        if (tokens.getIDToken() == null) {
            throw refused("it gave no ID token");
        }
        JWTClaimsSet claims = new SignedTokens(
                        new TokenSettings.Keys.Published(metadata.get().getJWKSetURI()), memory)
                .claimsOf(tokens.getIDTokenString());
        try {
            new IDTokenClaimsVerifier(
                            metadata.get().getIssuer(),
                            client,
                            new Nonce(attempt.nonce()),
                            IDTokenValidator.DEFAULT_MAX_CLOCK_SKEW)
                    .verify(claims, null);
        } catch (BadJWTException e) {
            throw refused("its ID token is not for this sign-in");
        }
        allowance.addTokens(1);
        return grant(tokens, null);
    }

    /** The provider refuses this once the user has signed out there. */
    public Grant renew(String refreshToken) {
        return grant(ask(new RefreshTokenGrant(new RefreshToken(refreshToken))), refreshToken);
    }

    private Grant grant(OIDCTokens tokens, @Nullable String lastRefreshToken) {
        String token = settings.usesIdToken()
                ? tokens.getIDTokenString()
                : tokens.getAccessToken().getValue();
        if (token == null) {
            throw refused("it gave no ID token");
        }
        return new Grant(
                new Credentials.Token(token),
                tokens.getRefreshToken() == null
                        ? lastRefreshToken
                        : tokens.getRefreshToken().getValue());
    }

    private OIDCTokens ask(AuthorizationGrant grant) {
        URI endpoint = metadata.get().getTokenEndpointURI();
        TokenRequest.Builder request = settings.clientSecret() == null
                ? new TokenRequest.Builder(endpoint, client, grant)
                : new TokenRequest.Builder(
                        endpoint, new ClientSecretBasic(client, new Secret(settings.clientSecret())), grant);
        try {
            HTTPResponse answer = AskedTokens.send(request.build().toHTTPRequest());
            if (answer.getStatusCode() >= HTTPResponse.SC_SERVER_ERROR) {
                throw unreachable("it answered with the status " + answer.getStatusCode());
            }
            TokenResponse response = OIDCTokenResponseParser.parse(answer);
            if (response instanceof OIDCTokenResponse granted) {
                return granted.getOIDCTokens();
            }
            throw refused(
                    "it answered " + response.toErrorResponse().getErrorObject().getCode());
        } catch (IOException | GeneralException e) {
            throw unreachable(e.getMessage());
        }
    }

    private OIDCProviderMetadata discover() {
        try {
            OIDCProviderMetadata found =
                    OIDCProviderMetadata.resolve(new Issuer(settings.issuer()), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            if (!Stream.of(found.getAuthorizationEndpointURI(), found.getTokenEndpointURI(), found.getJWKSetURI())
                    .allMatch(url -> url != null && TokenSettings.isSafe(url))) {
                throw unreachable("its metadata lacks an https URL for the code flow");
            }
            return found;
        } catch (IOException | GeneralException e) {
            throw unreachable(e.getMessage());
        }
    }

    private AmbitException refused(String why) {
        memory.mistakes.log("the provider of server.oidc refused: " + why);
        return new AmbitException(SqlState.BAD_CREDENTIALS, "the identity provider refused the sign-in: " + why);
    }

    private AmbitException unreachable(@Nullable String why) {
        memory.mistakes.log("the provider of server.oidc cannot be asked: " + why);
        return new AmbitException(SqlState.CONNECTION_FAILURE, "the identity provider cannot be asked");
    }
}
