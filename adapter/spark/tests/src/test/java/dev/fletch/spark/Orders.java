package dev.fletch.spark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Small tables with the columns that the benchmark's queries use, in a folder for each format. */
final class Orders {
  static final List<String> FORMATS = List.of("arrow", "parquet", "csv", "xml");

  /** There are more line items than one Arrow batch holds, so that every format but XML splits. */
  private static final Map<String, String> TABLES =
      Map.of(
          "lineitem",
              """
      select i / 4 as l_orderkey, mod(i, 4) as l_linenumber, mod(i * 7919, 200000) as l_partkey,
        mod(i * 31, 10000) as l_suppkey, cast(mod(i, 50) + 1 as decimal(15, 2)) as l_quantity,
        cast(900 + mod(i * 104729, 9000000) * 0.01 as decimal(15, 2)) as l_extendedprice,
        cast(mod(i, 11) * 0.01 as decimal(15, 2)) as l_discount,
        case mod(i, 3) when 0 then 'R' when 1 then 'A' else 'N' end as l_returnflag,
        case when mod(i, 7) < 3 then 'O' else 'P' end as l_linestatus,
        date '1992-01-01' + cast(mod(i * 13, 2500) as integer) as l_shipdate,
        date '1992-01-01' + cast(mod(i * 17, 2500) as integer) as l_commitdate,
        date '1992-01-01' + cast(mod(i * 19, 2550) as integer) as l_receiptdate,
        case mod(i, 13) when 0 then 'NONE' else 'COLLECT COD' end as l_shipinstruct,
        case mod(i, 5) when 0 then 'AIR' when 1 then null else 'RAIL' end as l_shipmode,
        case mod(i, 97) when 0 then 'final deposits, "żółć"' else 'idle ' || i end as l_comment
      from generate_series(1, 70000) as t(i)""",
          "orders",
              """
      select i as o_orderkey, mod(i * 7, 300) as o_custkey,
        cast(i * 1.37 as decimal(15, 2)) as o_totalprice,
        date '1992-01-01' + cast(mod(i, 200) as integer) as o_orderdate
      from generate_series(1, 3000) as t(i)""",
          "customer",
              "select i as c_custkey, mod(i, 25) as c_nationkey from generate_series(1, 300) as t(i)",
          "nation",
              "select i as n_nationkey, 'nation ' || i as n_name from generate_series(0, 24) as t(i)",
          "part",
              "select i * 40 as p_partkey, 'brand ' || mod(i, 9) as p_brand, mod(i, 50) as p_size from generate_series(1, 5000) as t(i)");

  private Orders() {}

  static void write(Path root) throws IOException, SQLException {
    for (String format : FORMATS) {
      Files.createDirectories(root.resolve(format));
    }
    for (Map.Entry<String, String> table : TABLES.entrySet()) {
      String name = table.getKey();
      String copy = "copy (" + table.getValue() + ") to '";
      Cluster.driver(root + ";exports=" + root.resolve("arrow"), copy + name + ".arrow'");
      Cluster.driver(
          root + ";exports=" + root.resolve("parquet"),
          copy + name + ".parquet' (row_group_rows '8000')");
      Cluster.driver(root + ";exports=" + root.resolve("csv"), copy + name + ".csv'");
      String[] columns =
          Files.readAllLines(root.resolve("csv").resolve(name + ".csv")).get(0).split(",");
      writeXml(
          root.resolve("xml").resolve(name + ".xml"),
          columns,
          Cluster.driver(root.toString(), table.getValue()));
    }
  }

  private static void writeXml(Path file, String[] columns, List<String> rows) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("<rows>\n");
      for (String row : rows) {
        String[] cells = row.split("\\|");
        out.write("<row");
        for (int i = 0; i < cells.length; i++) {
          out.write(cells[i].equals("null") ? "" : " " + columns[i] + "='" + cells[i] + "'");
        }
        out.write("/>\n");
      }
      out.write("</rows>\n");
    }
  }
}
