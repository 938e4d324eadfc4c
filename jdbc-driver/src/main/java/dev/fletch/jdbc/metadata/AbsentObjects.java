package dev.fletch.jdbc.metadata;

import java.sql.ResultSet;
import java.sql.SQLException;

/** The kinds of object that Fletch never has. Each list is empty, with its specified columns. */
abstract class AbsentObjects extends Behaviour {
  abstract ResultSet empty(String layout) throws SQLException;

  @Override
  public final ResultSet getProcedures(
      String catalog, String schemaPattern, String procedurePattern) throws SQLException {
    return empty(Layouts.PROCEDURES);
  }

  @Override
  public final ResultSet getProcedureColumns(
      String catalog, String schemaPattern, String procedurePattern, String columnPattern)
      throws SQLException {
    return empty(Layouts.PROCEDURE_COLUMNS);
  }

  @Override
  public final ResultSet getBestRowIdentifier(
      String catalog, String schema, String table, int scope, boolean nullable)
      throws SQLException {
    return empty(Layouts.ROW_COLUMNS);
  }

  @Override
  public final ResultSet getVersionColumns(String catalog, String schema, String table)
      throws SQLException {
    return empty(Layouts.ROW_COLUMNS);
  }

  @Override
  public final ResultSet getPrimaryKeys(String catalog, String schema, String table)
      throws SQLException {
    return empty(Layouts.PRIMARY_KEYS);
  }

  @Override
  public final ResultSet getImportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return empty(Layouts.FOREIGN_KEYS);
  }

  @Override
  public final ResultSet getExportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return empty(Layouts.FOREIGN_KEYS);
  }

  @Override
  public final ResultSet getCrossReference(
      String parentCatalog,
      String parentSchema,
      String parentTable,
      String catalog,
      String schema,
      String table)
      throws SQLException {
    return empty(Layouts.FOREIGN_KEYS);
  }

  @Override
  public final ResultSet getUDTs(
      String catalog, String schemaPattern, String typePattern, int[] types) throws SQLException {
    return empty(Layouts.USER_TYPES);
  }

  @Override
  public final ResultSet getSuperTypes(String catalog, String schemaPattern, String typePattern)
      throws SQLException {
    return empty(Layouts.SUPER_TYPES);
  }

  @Override
  public final ResultSet getSuperTables(String catalog, String schemaPattern, String tablePattern)
      throws SQLException {
    return empty(Layouts.SUPER_TABLES);
  }

  @Override
  public final ResultSet getAttributes(
      String catalog, String schemaPattern, String typePattern, String attributePattern)
      throws SQLException {
    return empty(Layouts.ATTRIBUTES);
  }

  @Override
  public final ResultSet getClientInfoProperties() throws SQLException {
    return empty(Layouts.CLIENT_INFO);
  }

  /** Functions take many types, so none has one list of parameters. */
  @Override
  public final ResultSet getFunctionColumns(
      String catalog, String schemaPattern, String functionPattern, String columnPattern)
      throws SQLException {
    return empty(Layouts.FUNCTION_COLUMNS);
  }
}
