package dev.fletch.calcite.mount;

import dev.fletch.error.ArgumentException;
import dev.fletch.store.Catalog;
import dev.fletch.store.CatalogOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import org.apache.calcite.model.ModelHandler;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;

/**
 * Makes a folder of data files a schema of a Calcite model.
 *
 * <pre>{@code
 * {"name": "files", "type": "custom",
 *  "factory": "dev.fletch.calcite.mount.FletchSchemaFactory",
 *  "operand": {"directory": "data"}}
 * }</pre>
 *
 * <p>A relative directory starts at the model file.
 */
public final class FletchSchemaFactory implements SchemaFactory {
  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
    if (!(operand.get("directory") instanceof String directory)) {
      throw new ArgumentException("Schema '" + name + "' needs the operand \"directory\"");
    }
    Path folder =
        operand.get(ModelHandler.ExtraOperand.BASE_DIRECTORY.camelName) instanceof File base
            ? base.toPath().resolve(directory)
            : Path.of(directory);
    return new MountedSchema(Catalog.open(CatalogOptions.of(folder)));
  }
}
