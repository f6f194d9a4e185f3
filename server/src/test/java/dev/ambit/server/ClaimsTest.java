package dev.ambit.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Jwt;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Accounts that a token's claims give, alone or with the directory. */
class ClaimsTest {
    private final Office office = new Office();

    @Test
    void aUserWhomOnlyTheProviderKnowsGetsTheRowsOfTheirClaims() {
        ModelDraft model =
                office.modelOfTenants().with("server.tokens.account.departments", "'https://example.com/depts'");
        String start = "{sub: 'new', 'https://example.com/depts': [2], tid: ";

        assertThat(ids(
                        model,
                        start + "'east', realm: {roles: ['staff', 'offline_access']}}",
                        start + "'west', realm: {roles: ['staff']}}",
                        start + "'west', realm: {roles: 'admin'}}",
                        start + "'west', realm: {roles: ['offline_access']}}"))
                .containsExactly("3", "2", "1,2", "null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", ", tid: null", ", tid: ''", ", tid: {id: 1}", ", tid: 1.5", ", tid: 12345678901234567890123"
            })
    void aMappedClaimThatIsMissingOrUnusableIsRefused(String tenant) {
        assertThat(ids(office.modelOfTenants(), "{sub: 'new', realm: {roles: ['admin']}" + tenant + "}"))
                .singleElement()
                .asString()
                .startsWith("28P01")
                .contains("\"tid\"");
    }

    @Test
    void suchATokenNeverBecomesOneOfTheListedUsers() {
        ModelDraft model = office.modelOfTenants()
                .with("users.boss", "{roles: {admin: 'ALL'}, attributes: {tenant: 'west'}}")
                .with("server.tokens.account", "{attributes: {tenant: 'tid'}}");

        assertThat(ids(model, "{sub: 'boss', tid: 'west'}")).containsExactly("null");
        assertThat(ids(model.with("server.tokens.account", null), "{sub: 'boss', tid: 'west'}"))
                .containsExactly("1,2");
    }

    @Test
    void aDirectoryCanStillDisableTheUser() {
        ModelDraft model =
                office.modelOfTenants().withText("directory.account", "SELECT id FROM person WHERE name = :username");
        String rest = "', realm: {roles: ['admin']}, tid: 'east'}";

        assertThat(ids(model, "{sub: 'clerk" + rest, "{sub: 'gone" + rest))
                .containsExactly("3,4", "28P01 the token's user is unknown or disabled");
    }

    @Test
    void twoTenantsEachHaveAUserOfOneName() {
        office.execute(
                "INSERT INTO person VALUES (5, 'root', 'east'); INSERT INTO duty VALUES (5, 'temp', 'SELF'); UPDATE note SET owner = 5 WHERE id = 3");
        ModelDraft model = withDirectory(
                "{attributes: {tenant: 'tid'}}", "SELECT id FROM person WHERE name = :username AND region = :tenant");

        assertThat(ids(
                        model,
                        "{sub: 'root', tid: 'west'}",
                        "{sub: 'root', tid: 'east'}",
                        "{sub: 'root', tid: 'north'}"))
                .containsExactly("1,2", "3", "28P01 the token's user is unknown or disabled");
    }

    @Test
    void aTokenIsRefusedWhereTheDirectoryFindsANamesake() {
        String byName = "SELECT id, region AS tenant FROM person WHERE name = :username";

        assertThat(ids(
                        withDirectory("{attributes: {tenant: 'tid'}}", byName),
                        "{sub: 'root', tid: 'west'}",
                        "{sub: 'root', tid: 'east'}"))
                .containsExactly("1,2", "28P01 the token's user is unknown or disabled");
        assertThat(ids(withDirectory("{id: 'uid'}", byName), "{sub: 'root', uid: 1}", "{sub: 'root', uid: 5}"))
                .containsExactly("1,2", "28P01 the token's user is unknown or disabled");
    }

    @Test
    void aNamesakeWithoutATenantAndAClaimOfTheWrongTypeAreRefused() {
        ModelDraft model = withDirectory(
                "{id: 'uid', attributes: {tenant: 'tid'}}", "SELECT id, region AS tenant FROM person WHERE id = :id");

        assertThat(ids(model, "{uid: 3, tid: 'west'}", "{uid: 'three', tid: 'west'}"))
                .containsOnly("28P01 the token's user is unknown or disabled");
    }

    @Test
    void aClaimMayBeAListAndAPathMayLeadThroughOne() {
        ModelDraft model = office.modelOfTenants()
                .withText("always.tenant.where", "region = ANY(:tenant)")
                .with("server.tokens.account.roles", "'roles.key'");
        String start = "{sub: 'new', roles: [{key: 'admin'}], tid: ";

        assertThat(ids(model, start + "['east', 'west']}", start + "['east,west', 'east']}", start + "[]}"))
                .containsExactly("1,2,3,4", "3,4", "null");
    }

    @Test
    void aDirectoryQueryTakesOnlyTheClaimsThatAreMapped() {
        Path model = withDirectory("{attributes: {tenant: 'tid'}}", "SELECT id FROM person WHERE region = :tenat")
                .write();

        Answers.assertRefused("F0000", "unknown parameter :tenat", () -> Server.start(model, Address.loopback(0)));
    }

    private ModelDraft withDirectory(String mapping, String account) {
        return office.modelOfTenants()
                .with("server.tokens.account", mapping)
                .withText("directory.account", account)
                .withText("directory.roles", "SELECT role, scope FROM duty WHERE person = :id");
    }

    private static List<String> ids(ModelDraft model, String... claims) {
        try (Server server = Server.start(model.write(), Address.loopback(0), new Probe())) {
            return Stream.of(claims)
                    .map(each -> new Web(server.url())
                            .bearing(Jwt.of(each))
                            .get("/ids")
                            .body())
                    .toList();
        }
    }
}
