package dev.fletch.store.model;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.fletch.error.ErrorCode;
import dev.fletch.error.FletchException;
import dev.fletch.error.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * An object of a model file. No message quotes the file's text, since it may hold a password.
 *
 * @param place what messages call it
 */
record ModelNode(JsonNode json, String place) {
  static ModelNode read(Path file) {
    String name = String.valueOf(file.getFileName());
    ObjectMapper mapper =
        name.toLowerCase(Locale.ROOT).matches(".*\\.ya?ml")
            ? YAMLMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build()
            : JsonMapper.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
                .build();
    try {
      return new ModelNode(mapper.readTree(ModelText.read(file)), "The model " + name);
    } catch (JsonProcessingException e) {
      JsonLocation where = e.getLocation();
      String line =
          where == null ? "" : " at line " + where.getLineNr() + ", column " + where.getColumnNr();
      throw new FletchException(
          ErrorCode.CANNOT_CONNECT,
          "The model " + name + " has a syntax error or a repeated key" + line);
    }
  }

  /** The text of the first of these keys that is there, also within Calcite's {@code operand}. */
  Optional<String> text(String... keys) {
    for (String key : keys) {
      JsonNode value = json.has(key) ? json.get(key) : json.path("operand").path(key);
      if (value.isArray()) {
        List<String> lines = new ArrayList<>();
        value.forEach(line -> lines.add(line.asText()));
        return Optional.of(String.join("\n", lines));
      } else if (value.isValueNode() && !value.isNull()) {
        return Optional.of(value.asText());
      }
    }
    return Optional.empty();
  }

  String required(String... keys) {
    return text(keys).orElseThrow(() -> invalid("needs the key '" + keys[0] + "'"));
  }

  /** The named objects of a list; none if the key is absent. */
  List<ModelNode> children(String key, String kind) {
    JsonNode list = json.path(key);
    if (!list.isMissingNode() && !list.isArray()) {
      throw invalid("needs a list under '" + key + "'");
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<ModelNode> children = new ArrayList<>();
    for (JsonNode child : list) {
      String name = new ModelNode(child, place + ": a " + kind).required("name");
      if (!names.add(name)) {
        throw invalid("has the " + kind + " '" + name + "' twice");
      }
      children.add(new ModelNode(child, place + ", " + kind + " '" + name + "',"));
    }
    return children;
  }

  /** The entries of an object as text; a list is joined by commas. */
  Map<String, String> map(String key) {
    Map<String, String> entries = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : json.path(key).properties()) {
      List<String> parts = new ArrayList<>();
      entry.getValue().forEach(part -> parts.add(part.asText()));
      entries.put(
          entry.getKey(),
          entry.getValue().isArray() ? String.join(",", parts) : entry.getValue().asText());
    }
    return entries;
  }

  /** Refuses an unknown key, since a misspelt one would go unnoticed. */
  void allowOnly(String... keys) {
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      if (!List.of(keys).contains(entry.getKey())) {
        throw invalid(
            "has the unknown key '"
                + entry.getKey()
                + "'"
                + Spelling.hint(entry.getKey(), List.of(keys)));
      }
    }
  }

  FletchException invalid(String problem) {
    return new FletchException(ErrorCode.CANNOT_CONNECT, place + " " + problem);
  }
}
