package dev.ambit.semantics;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/** Ranks tables by BM25. The index is made from what one caller sees, so that nothing hidden shifts a rank. */
public final class TableSearch {
    /** The parts of a table that are searched, and how much a match in each counts. */
    private enum Part {
        NAME(3),
        DESCRIPTION(2),
        COLUMNS(1);

        private final float weight;

        Part(float weight) {
            this.weight = weight;
        }

        String of(VisibleTable table, VisibleModel model) {
            return switch (this) {
                case NAME ->
                    table.name() + " " + String.join(" ", table.meaning().synonyms());
                case DESCRIPTION -> requireNonNullElse(table.comment(), "") + " " + Glossary.searchText(model, table);
                case COLUMNS ->
                    Stream.concat(table.columns().stream(), table.dimensions().stream())
                            .map(column -> Glossary.searchText(column.name(), column.meaning()))
                            .collect(joining(" "));
            };
        }
    }

    private static final Pattern INSIDE_NAMES = Pattern.compile("[_.]|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final int LONGEST_SEARCH = 150;

    /** English by its stems. Chinese has no spaces, so by pairs of characters. */
    private static final Analyzer WORDS = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer source = new StandardTokenizer();
            TokenStream words = new CJKBigramFilter(new LowerCaseFilter(source));
            return new TokenStreamComponents(
                    source, new PorterStemFilter(new StopFilter(words, EnglishAnalyzer.ENGLISH_STOP_WORDS_SET)));
        }
    };

    private TableSearch() {}

    public static List<VisibleTable> ranked(VisibleModel model, String search) {
        List<VisibleTable> tables = model.tables();
        // Without merges, documents keep the order in which they were added.
        IndexWriterConfig config = new IndexWriterConfig(WORDS)
                .setMergePolicy(NoMergePolicy.INSTANCE)
                .setCommitOnClose(false);
        try (ByteBuffersDirectory memory = new ByteBuffersDirectory();
                IndexWriter writer = new IndexWriter(memory, config)) {
            for (VisibleTable table : tables) {
                writer.addDocument(Stream.of(Part.values())
                        .map(part -> new TextField(part.name(), words(part.of(table, model)), Field.Store.NO))
                        .toList());
            }
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                return Stream.of(new IndexSearcher(reader).search(query(search), Math.max(1, tables.size())).scoreDocs)
                        .map(hit -> tables.get(hit.doc))
                        .toList();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Query query(String search) {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        for (Part part : Part.values()) {
            Query match = new QueryBuilder(WORDS)
                    .createBooleanQuery(part.name(), words(Ascii.truncate(search, LONGEST_SEARCH, "")));
            if (match != null) {
                any.add(new BoostQuery(match, part.weight), BooleanClause.Occur.SHOULD);
            }
        }
        return any.build();
    }

    private static String words(String text) {
        return INSIDE_NAMES.matcher(text).replaceAll(" ");
    }
}
