package dev.seamline.core.content;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.ContentSpec;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** Reads one CSV file into a record that holds its rows. Rows are numbered as a spreadsheet shows them. */
final class CsvTable {
    private static final CsvMapper CSV =
            CsvMapper.builder().enable(CsvReadFeature.WRAP_AS_ARRAY).build();
    /** Starts the name of a column of notes, which is not read. */
    private static final String NOTES = "#";

    private final ContentSpec spec;
    private final Problems problems;
    private final RecordShape.Field table;
    private final RecordShape rowShape;
    private final Map<Integer, ObjectNode> rowsByNumber = new LinkedHashMap<>();
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private List<String> header = List.of();
    private int rowNumber;

    CsvTable(ContentSpec spec, Problems problems) {
        this.spec = spec;
        this.problems = problems;
        RecordShape shape = RecordShape.of(spec.type());
        table = shape.fields().get(0);
        rowShape = requireNonNull(ContentSpec.rowOf(shape));
    }

    /** Null if it has added a problem. */
    @Nullable
    Record read(String text) {
        int before = problems.count();
        readRows(text);
        ObjectNode whole = whole();
        try {
            if (problems.count() == before) {
                return ContentJson.MAPPER.treeToValue(whole, spec.type());
            }
            bindEachRow();
        } catch (JacksonException e) {
            bindEachRow();
            if (problems.count() == before) {
                problems.add(spec.file(), JsonMistake.problem(e));
            }
        }
        return null;
    }

    private void readRows(String text) {
        // No field's name holds a separator, so the first one in the file is the one that parts the header.
        char separator = (char) text.lines()
                .filter(line -> !line.isBlank())
                .limit(1)
                .flatMapToInt(String::chars)
                .filter(each -> each == ',' || each == ';' || each == '\t')
                .findFirst()
                .orElse(',');
        CsvCells reader = new CsvCells(separator == ',');
        try (MappingIterator<List<String>> lines = CSV.readerForListOf(String.class)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                .readValues(text.replaceFirst("^sep=[,;\t]\n", ""))) {
            for (rowNumber = 1; lines.hasNextValue(); rowNumber++) {
                List<String> cells =
                        lines.nextValue().stream().map(CsvCells::trimmed).toList();
                if (cells.stream().allMatch(String::isEmpty)) {
                    continue;
                }
                if (!header.isEmpty()) {
                    readRow(cells, reader);
                } else if (!readHeader(cells)) {
                    return;
                }
            }
        } catch (JacksonException e) {
            problems.add(
                    place(rowNumber, ""),
                    "It is not valid CSV, as when a quote is not closed: " + e.getOriginalMessage() + ".");
            return;
        }
        if (header.isEmpty()) {
            problems.add(spec.file(), "It is empty. " + headerRule());
        }
    }

    private boolean readHeader(List<String> cells) {
        header = cells;
        int before = problems.count();
        if (cells.stream().noneMatch(cell -> rowShape.field(CsvCells.meant(cell, names())) != null)) {
            problems.add(place(rowNumber, ""), "It starts with " + Problems.quoted(cells.get(0)) + ". " + headerRule());
            return false;
        }
        for (int i = 0; i < cells.size(); i++) {
            String name = CsvCells.meant(cells.get(i), names());
            if (name.isEmpty() || name.startsWith(NOTES)) {
                continue;
            }
            if (rowShape.field(name) == null) {
                problems.add(
                        place(rowNumber, ""),
                        JsonMistake.noSuch("column", name, names()) + " If it holds notes, start its name with " + NOTES
                                + ".");
            } else if (columns.put(name, i) != null) {
                problems.add(place(rowNumber, name), "The column is there twice. Keep one.");
            }
        }
        rowShape.fields().stream()
                .filter(field -> !field.mayBeAbsent() && !columns.containsKey(field.name()))
                .forEach(field -> problems.add(
                        place(rowNumber, field.name()),
                        "The column is missing. Add it, or make the record's field an Optional."));
        return problems.count() == before;
    }

    private void readRow(List<String> cells, CsvCells reader) {
        int before = problems.count();
        if (cells.equals(header)) {
            problems.add(place(rowNumber, ""), "It repeats the header. Remove it.");
            return;
        }
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).isEmpty() && (i >= header.size() || header.get(i).isEmpty())) {
                problems.add(
                        place(rowNumber, ""),
                        "Cell " + (i + 1) + ", " + Problems.quoted(cells.get(i))
                                + ", has no header. Name its column, or put quotes around a cell that holds the separator.");
                return;
            }
        }
        ObjectNode row = ContentJson.MAPPER.createObjectNode();
        columns.forEach((name, column) -> {
            RecordShape.Field field = requireNonNull(rowShape.field(name));
            String cell = column < cells.size() ? cells.get(column) : "";
            try {
                if (!cell.isEmpty() || !field.mayBeAbsent()) {
                    row.set(name, reader.read(field.shape(), cell));
                }
            } catch (IllegalArgumentException e) {
                problems.add(place(rowNumber, name), String.valueOf(e.getMessage()));
            } catch (JacksonException e) {
                problems.add(place(rowNumber, name), JsonMistake.problem(e));
            }
        });
        if (problems.count() == before) {
            rowsByNumber.put(rowNumber, row);
        }
    }

    private ObjectNode whole() {
        ObjectNode whole = ContentJson.MAPPER.createObjectNode();
        if (((Shape.Container) table.shape()).isArray()) {
            whole.putArray(table.name()).addAll(new ArrayList<>(rowsByNumber.values()));
            return whole;
        }
        ObjectNode byKey = whole.putObject(table.name());
        String keyField = names().get(0);
        Map<String, Integer> firstRows = new HashMap<>();
        rowsByNumber.forEach((number, row) -> {
            String key = row.path(keyField).asString("");
            Integer first = firstRows.putIfAbsent(key, number);
            if (first != null) {
                problems.add(place(number, keyField), Problems.quoted(key) + " is in row " + first + " too. Keep one.");
            }
            byKey.set(key, row);
        });
        return whole;
    }

    /** Binding the whole stops at the first bad row, and does not know its number. */
    private void bindEachRow() {
        JavaType rowType = ContentJson.MAPPER
                .constructType(requireNonNull(table.accessor()).getGenericReturnType())
                .getContentType();
        rowsByNumber.forEach((number, row) -> {
            try {
                ContentJson.MAPPER.treeToValue(row, rowType);
            } catch (JacksonException e) {
                problems.add(place(number, JsonMistake.path(e)), JsonMistake.problem(e));
            }
        });
    }

    private List<String> names() {
        return rowShape.fields().stream().map(RecordShape.Field::name).toList();
    }

    private String headerRule() {
        return "The first row must name the columns, parted by commas, semicolons or tabs: "
                + String.join(", ", names()) + ".";
    }

    private String place(int row, String field) {
        return spec.file() + ", row " + row + (field.isEmpty() ? "" : ", " + field);
    }
}
