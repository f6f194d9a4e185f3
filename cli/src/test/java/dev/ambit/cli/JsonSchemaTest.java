package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.server.settings.ServerSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an editor accepts by {@code model.schema.json} is what Ambit's loaders accept. */
class JsonSchemaTest {
    private static final Path FILE = Path.of("model.json");
    private static final Map<String, String> ENVIRONMENT =
            Map.of("AMBIT_DB_URL", "jdbc:postgresql://127.0.0.1/shop", "AMBIT_DB_PASSWORD", "");
    private static final JsonNode FULL = read("src/test/resources/full-model.json");
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(read("../model.schema.json"));

    private static JsonNode read(String file) {
        try {
            return ModelDraft.parse(Files.readString(Path.of(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<AmbitException> refusalOf(JsonNode json) {
        return Optional.ofNullable(catchThrowableOfType(AmbitException.class, () -> {
            ModelDocument document = new ModelDocument(FILE, json, ENVIRONMENT);
            ServerSettings.read(document, ModelLoader.load(document));
            AgentSettings.read(document);
        }));
    }

    private static Stream<JsonPointer> placesIn(JsonNode json, JsonPointer place) {
        Stream<JsonPointer> inner = json.isArray()
                ? IntStream.range(0, json.size()).boxed().flatMap(i -> placesIn(json.get(i), place.appendIndex(i)))
                : json.propertyStream()
                        .flatMap(member -> placesIn(member.getValue(), place.appendProperty(member.getKey())));
        return Stream.concat(Stream.of(place), inner);
    }

    @Test
    void bothAcceptTheDemosModelAndAFullOne() {
        for (JsonNode model : List.of(read("../model.json"), FULL)) {
            assertThat(SCHEMA.validate(model)).isEmpty();
            assertThat(refusalOf(model)).isEmpty();
        }
    }

    @Test
    void bothRefuseAValueOfTheWrongKindAnywhere() {
        placesIn(FULL, JsonPointer.empty())
                .filter(place -> !place.matches() && FULL.at(place.head()).isObject())
                .forEach(place -> {
                    JsonNode model = FULL.deepCopy();
                    ((ObjectNode) model.at(place.head()))
                            .set(place.last().getMatchingProperty(), ModelDraft.parse("[[]]"));
                    assertThat(SCHEMA.validate(model))
                            .as("the schema at %s", place)
                            .isNotEmpty();
                    assertThat(refusalOf(model)).as("the loader at %s", place).isPresent();
                });
    }

    /** The loader lists an object's keys when it meets one that resembles none of them. */
    @Test
    void bothKnowTheSameKeys() {
        Set<String> known = new TreeSet<>();
        placesIn(FULL, JsonPointer.empty())
                .filter(place -> FULL.at(place).isObject())
                .forEach(place -> {
                    JsonNode model = FULL.deepCopy();
                    ((ObjectNode) model.at(place)).putNull("zzzzzzzzzzzzzzzzzzzz");
                    assertThat(SCHEMA.validate(model))
                            .as("the schema at %s", place)
                            .isNotEmpty();
                    refusalOf(model)
                            .orElseThrow()
                            .hint()
                            .ifPresent(hint -> known.addAll(
                                    Splitter.on(", ").splitToList(hint.replaceAll("^Use one of: |\\.$", ""))));
                });
        Set<String> inSchema = new TreeSet<>();
        JsonNode schema = read("../model.schema.json");
        placesIn(schema, JsonPointer.empty())
                .filter(place -> place.toString().endsWith("/properties"))
                .forEach(place -> schema.at(place).fieldNames().forEachRemaining(inSchema::add));
        // The full model has no key store, which is a file.
        assertThat(Sets.symmetricDifference(known, inSchema)).containsExactly("keyStore");
    }
}
